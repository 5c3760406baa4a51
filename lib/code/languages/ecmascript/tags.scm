; What JavaScript and TypeScript share.

(class_declaration name: (_) @name body: (_) @body) @definition.class
(function_declaration name: (_) @name body: (_) @body) @definition.function
(generator_function_declaration name: (_) @name body: (_) @body) @definition.function
(method_definition "get" name: (_) @name body: (_) @body) @definition.getter
(method_definition "set" name: (_) @name body: (_) @body) @definition.setter
(method_definition name: (_) @name body: (_) @body) @definition.method
(pair key: (_) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @definition.method
(variable_declarator name: (identifier) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @definition.function
(lexical_declaration "const" (variable_declarator name: (identifier) @name) @definition.constant)
(variable_declarator name: (identifier) @name) @definition.variable
((assignment_expression left: (member_expression object: (_) @container property: (_) @name)
  right: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @definition.method
  (#strip! @container "^(module\\.)?exports\\b|^module$|^this\\b|\\.prototype$"))
((class name: (_) @name body: (_) @body) @definition.class (#set! fallback))
((function_expression name: (_) @name body: (_) @body) @definition.function (#set! fallback))

(statement_block) @local
["export" "default" "const" "let" "var"] @prefix
(decorator) @decorator
(import_statement) @import
(comment) @comment
[(string) (template_string) (regex)] @string
(template_substitution) @code
