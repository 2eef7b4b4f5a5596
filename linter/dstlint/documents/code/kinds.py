"""The kinds of syntax node, by their role. One set serves all the grammars."""

from tree_sitter import Node as Syntax


def _kinds(names: str) -> frozenset[str]:
    return frozenset(names.split())


STRINGS = _kinds(
    "string string_literal template_string encapsed_string interpreted_string_literal"
    " raw_string_literal verbatim_string_literal interpolated_string_expression"
    " multiline_string_literal"
)
WORDS = _kinds("simple_symbol hash_key_symbol bare_string bare_symbol atom")
INTERPOLATIONS = _kinds(
    "interpolation template_substitution variable_name member_access_expression"
)
NUMBERS = _kinds(
    "integer float number int_literal float_literal integer_literal real_literal number_literal"
    " decimal_integer_literal decimal_floating_point_literal"
)
NAMES = _kinds(
    "identifier constant name variable_name type_identifier alias this self relative_scope"
    " this_expression property_identifier field_identifier package_identifier instance_variable"
    " shorthand_property_identifier shorthand_property_identifier_pattern"
)
MEMBERS = _kinds(
    "attribute member_expression field_access navigation_expression selector_expression dot"
    " member_access_expression class_constant_access_expression scope_resolution qualified_type"
    " scoped_identifier qualified_name"
)
INDEXES = _kinds(
    "subscript subscript_expression element_reference index_expression element_access_expression"
)
CALLS = _kinds(
    "call call_expression new_expression method_invocation object_creation_expression annotation"
    " constructor_invocation invocation_expression implicit_object_creation_expression"
    " member_call_expression scoped_call_expression function_call_expression composite_literal"
)
ARGUMENT_LISTS = _kinds(
    "arguments argument_list annotation_argument_list value_arguments attribute_argument_list"
    " initializer_expression literal_value"
)
TRAILING_BLOCKS = _kinds("do_block block annotated_lambda class_body")
ENTRIES = _kinds(
    "pair keyword_argument element_value_pair keyed_element array_element_initializer argument"
    " value_argument attribute_argument"
)
GROUPS = _kinds("keywords map_content")  # of entries, within a list of arguments or items
SPREADS = _kinds("spread_element dictionary_splat hash_splat_argument list_splat splat_argument")
MAPPINGS = _kinds("dictionary object hash map")
LISTS = _kinds(
    "list tuple set array string_array symbol_array array_creation_expression literal_value"
    " element_value_array_initializer array_initializer collection_expression"
)
OPERATIONS = _kinds("binary_operator boolean_operator comparison_operator binary_expression binary")
CONDITIONALS = _kinds("conditional_expression ternary_expression conditional if_expression")
NEGATIONS = _kinds("not_operator unary_operator unary_expression unary prefix_unary_expression")
AROUND_FIRST = _kinds(
    "parenthesized_expression parenthesized_statements await await_expression as_expression"
    " satisfies_expression non_null_expression expression_list literal_element user_type"
    " generic_name generic_type arrow_expression_clause function_body expression_statement"
    " collection_element expression_element postfix_unary_expression"
)
AROUND_LAST = _kinds("cast_expression type_assertion")
FUNCTIONS = _kinds(
    "function_definition lambda arrow_function function_expression function_declaration"
    " method_definition method_declaration constructor_declaration lambda_expression func_literal"
    " lambda_literal anonymous_function method singleton_method do_block"
)
CLASSES = _kinds(
    "class_definition class_declaration class enum_declaration object_declaration"
    " interface_declaration record_declaration abstract_class_declaration module"
)
BLOCKS = _kinds(
    "block statement_block statement_list compound_statement body_statement block_body then else"
    " class_body declaration_list enum_body switch_case when do_block"
)
DECLARATIONS = _kinds(
    "variable_declarator property_declaration short_var_declaration const_spec var_spec"
    " const_element public_field_definition enum_assignment"
)
ASSIGNMENTS = DECLARATIONS | _kinds(
    "assignment assignment_expression assignment_statement augmented_assignment"
    " augmented_assignment_expression operator_assignment binary_operator"
)
TARGET_PARTS = _kinds(
    "variable_name expression_list variable_declaration object_pattern pair_pattern pattern_list"
    " tuple_pattern array_pattern as_pattern_target"
)
LOOPS = _kinds(
    "for_statement for_in_statement enhanced_for_statement foreach_statement range_clause"
    " for_in_clause for"
)
PARAMETER_LISTS = _kinds(
    "parameters formal_parameters parameter_list method_parameters block_parameters"
    " lambda_parameters function_value_parameters class_parameters"
)

WITHIN_EXPRESSION = frozenset().union(
    *(MEMBERS, INDEXES, CALLS, ARGUMENT_LISTS, ENTRIES, GROUPS, MAPPINGS, LISTS, OPERATIONS),
    *(CONDITIONALS, NEGATIONS, AROUND_LAST, STRINGS, INTERPOLATIONS, SPREADS),
    AROUND_FIRST - {"expression_statement", "function_body"},
)


def parts_of(syntax: Syntax) -> list[Syntax]:
    return [
        child
        for child in syntax.named_children
        if "comment" not in child.type and child.type not in _IDLE
    ]


_IDLE = _kinds("type_arguments type_argument_list optional_chain interpolation_brace")


def is_call(syntax: Syntax) -> bool:
    """`attribute` is a member in Python, and an annotation in C#."""
    return syntax.type in CALLS or (
        syntax.type == "attribute" and syntax.named_children[-1].type in ARGUMENT_LISTS
    )


def is_function(syntax: Syntax) -> bool:
    """In Ruby, a `block` that is given to a call is one."""
    parent = syntax.parent
    return syntax.type in FUNCTIONS or (
        syntax.type == "block" and parent is not None and parent.type == "call"
    )
