(formal_parameters (identifier) @local)
(class_heritage (_) @extends)
(field_definition property: (_) @local value: (_)? @value) @declaration
