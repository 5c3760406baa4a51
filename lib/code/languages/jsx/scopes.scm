[(jsx_opening_element) (jsx_self_closing_element)] @markup
(jsx_attribute . (property_identifier) @attribute)
