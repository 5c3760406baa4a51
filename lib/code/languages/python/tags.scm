(class_definition name: (_) @name body: (_) @body) @definition.class
((decorated_definition
  (decorator [(identifier) (attribute)] @_decorator)
  (function_definition name: (_) @name body: (_) @body) @definition.getter)
  (#match? @_decorator "^property$|(^|\\.)cached_property$"))
((decorated_definition
  (decorator (attribute attribute: (_) @_decorator))
  (function_definition name: (_) @name body: (_) @body) @definition.setter)
  (#eq? @_decorator "setter"))
(function_definition name: (_) @name body: (_) @body) @definition.function
((type_alias_statement left: (type . [(identifier) @name (generic_type . (identifier) @name)]))
  @definition.type)

(assignment left: (identifier) @name right: (lambda body: (_) @body)) @definition.function
; In a = b = 1, both names stand for the whole statement.
(expression_statement (assignment right: [
  (assignment left: (identifier) @name)
  (assignment right: (assignment left: (identifier) @name))
  (assignment right: (assignment right: (assignment left: (identifier) @name)))]) @definition.variable)
((assignment left: (identifier) @name) @definition.constant (#match? @name "^_*[A-Z][A-Z\\d_]+$"))
(assignment left: [
  (identifier) @name
  (pattern_list (identifier) @name)
  (tuple_pattern (identifier) @name)]) @definition.variable
((expression_statement (assignment [
  left: (attribute object: (identifier) @_on attribute: (_) @name)
  left: (pattern_list (attribute object: (identifier) @_on attribute: (_) @name))
  left: (tuple_pattern (attribute object: (identifier) @_on attribute: (_) @name))
  right: (assignment left: (attribute object: (identifier) @_on attribute: (_) @name))
  right: (assignment right: (assignment left: (attribute object: (identifier) @_on attribute: (_) @name)))
]) @definition.field)
  (#eq? @_on "self")
  (#set! member "__init__"))

(decorator) @decorator
[(import_statement) (import_from_statement) (future_import_statement)] @import
(comment) @comment
(string) @string
(interpolation) @code
