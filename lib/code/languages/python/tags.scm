(class_definition name: (_) @name body: (_) @body) @definition.class
(function_definition name: (_) @name body: (_) @body) @definition.function
(assignment left: (identifier) @name) @definition.variable

(decorator) @decorator
[(import_statement) (import_from_statement) (future_import_statement)] @import
(comment) @comment
(string) @string
(interpolation) @code
