(jsx_attribute . (property_identifier) @attribute)
