"""Finds what Safari 12 lacks in a script or a stylesheet, by MDN's compatibility data."""

import json
import re
from functools import cache
from pathlib import Path

import tinycss2
import tree_sitter_javascript
from tree_sitter import Language, Parser

DATA = Path("/usr/share/nodejs/@mdn/browser-compat-data/data.json")
LEVEL = 12

# The grammar's names for ES2018. Whatever else it can parse is newer, or not yet looked up.
SYNTAX = """
    arguments array array_pattern arrow_function assignment_expression assignment_pattern
    augmented_assignment_expression await_expression binary_expression break_statement
    call_expression catch_clause class_body class_declaration class_heritage comment
    computed_property_name continue_statement do_statement else_clause empty_statement
    escape_sequence export_clause export_specifier export_statement expression_statement false
    finally_clause for_in_statement for_statement formal_parameters function_declaration
    function_expression identifier if_statement import_clause import_specifier import_statement
    lexical_declaration member_expression method_definition named_imports new_expression null
    number object object_assignment_pattern object_pattern pair pair_pattern
    parenthesized_expression program property_identifier regex regex_flags regex_pattern
    rest_pattern return_statement sequence_expression shorthand_property_identifier
    shorthand_property_identifier_pattern spread_element statement_block string string_fragment
    subscript_expression super switch_body switch_case switch_default switch_statement
    template_string template_substitution ternary_expression this throw_statement true
    try_statement unary_expression undefined update_expression variable_declarator while_statement
"""
NEWER_OPERATORS = {"??", "??=", "||=", "&&="}
NEWER_TEXT = {"regex_pattern": r"\(\?<[=!]", "regex_flags": "[dv]", "number": "_|n$"}
FUNCTIONS = {"arrow_function", "function_declaration", "function_expression", "method_definition"}
OF_LIBRARIES = {"SwaggerUIBundle", "jQuery", "process"}  # the last is htmx's


@cache
def _data():
    return json.loads(DATA.read_text("utf-8"))


def _is_supported(feature):
    statements = feature.get("__compat", {}).get("support", {}).get("safari_ios", [])
    for each in statements if isinstance(statements, list) else [statements]:
        added = str(each["version_added"]).lstrip("≤")
        is_plain = not each.keys() & {"prefix", "alternative_name", "flags"}
        if is_plain and (added == "True" or (added[0].isdigit() and float(added) <= LEVEL)):
            return True
    return False


@cache
def _names():
    """Whether Safari 12 has anything of each name: a global, a method or a property."""
    found = {}
    builtins = _data()["javascript"]["builtins"]
    for owners in (_data()["api"], builtins, builtins["Intl"]):
        for owner, members in (each for each in owners.items() if each[0] != "__compat"):
            for name, feature in [(owner, members), *members.items()]:
                if name != "__compat":
                    name = f"on{name[:-6]}" if name.endswith("_event") else name
                    found[name] = found.get(name, False) or _is_supported(feature)
    return found


def _nodes(node):
    yield node
    for child in node.children:
        yield from _nodes(child)


def _parse(source):
    parser = Parser(Language(tree_sitter_javascript.language()))
    return list(_nodes(parser.parse(source.encode()).root_node))


def _is(node, field):
    return node.parent is not None and node.parent.child_by_field_name(field) == node


def _in_function(node):
    return node is not None and (node.type in FUNCTIONS or _in_function(node.parent))


def own_names(sources):
    """The properties and the constructors that these scripts define themselves."""
    return {
        node.text.decode()
        for source in sources
        for node in _parse(source)
        if node.type == "shorthand_property_identifier"
        or (node.type == "property_identifier" and (_is(node, "key") or _is(node, "name")))
        or (node.type == "property_identifier" and node.parent.text == b"this." + node.text)
        or (_is(node, "name") and node.parent.type == "class_declaration")
    }


def newer_in_script(source, own=frozenset()):
    """Each piece that is too new. A name is allowed where the script tests `"name" in` first."""
    allowed = {*own, *OF_LIBRARIES, *re.findall(r'"(\w+)" in ', source)}
    declared = set(re.findall(r"(?:const|let|function) (\w+)", source))
    declared |= set(re.findall(r"\w+", " ".join(re.findall(r"import \{(.*?)\}", source))))
    found = []
    for node in _parse(source):
        text = node.text.decode()
        if (
            node.is_missing
            or (node.type not in SYNTAX.split() if node.is_named else node.type in NEWER_OPERATORS)
            or (node.type in NEWER_TEXT and re.search(NEWER_TEXT[node.type], text))
            or (node.type == "await_expression" and not _in_function(node))
            or (text not in allowed and _is_newer_name(node, text, declared))
        ):
            found.append(f"line {node.start_point.row + 1}: {text[:40]}")
    return found


def _is_newer_name(node, name, declared):
    """What is called must be known to be there. What is read may be the server's data."""
    if node.type == "property_identifier" and _is(node, "property"):
        if _is(node.parent, "function"):
            return not _names().get(name)
        return not _names().get(name, True) and b".dataset." not in node.parent.text
    if node.type == "identifier" and name not in declared:
        if _is(node, "constructor"):
            return not _names().get(name)
        return (name[0].isupper() or _is(node, "function")) and not _names().get(name, True)
    return False


def newer_in_selector(selector):
    known = _data()["css"]["selectors"]
    names = re.findall(r":([a-z-]+)", re.sub(r'"[^"]*"', "", selector))
    return {f":{name}" for name in names if not _is_supported(known.get(name, {}))}


def newer_in_declaration(declaration):
    value, known = tinycss2.serialize(declaration.value), _data()["css"]["properties"]
    found = {f"{name}()" for name in re.findall(r"\b(clamp|min|max|color-mix)\(", value)}
    if not declaration.name.startswith("-") and not _is_supported(known.get(declaration.name, {})):
        found.add(declaration.name)
    if declaration.name == "content" and '" / "' in value:
        found.add("content with a text alternative")
    return found


def style_rules(css):
    """Each rule's selector and declarations, including those inside @media and @supports."""
    for rule in tinycss2.parse_rule_list(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield tinycss2.serialize(rule.prelude), _declarations(rule)
        elif rule.lower_at_keyword in ("media", "supports"):
            yield from style_rules(rule.content)


def _declarations(rule):
    return tinycss2.parse_blocks_contents(rule.content, skip_comments=True, skip_whitespace=True)


def as_safari_12_reads(css):
    """The stylesheet without what that browser drops, for another browser to draw."""
    kept = []
    for rule in tinycss2.parse_rule_list(css, skip_comments=True, skip_whitespace=True):
        prelude = tinycss2.serialize(rule.prelude).strip()
        if rule.type == "qualified-rule" and not newer_in_selector(prelude):
            known = [each for each in _declarations(rule) if not newer_in_declaration(each)]
            if not re.search("numbers|tiles|columns|stats|pair", prelude):  # a grid does have gaps
                known = [each for each in known if not each.name.endswith("gap")]
            kept.append(f"{prelude} {{ {'; '.join(each.serialize() for each in known)} }}")
        elif rule.type == "at-rule" and prelude == "not (inset: 0)":
            kept.append(as_safari_12_reads(rule.content))
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media":
            kept.append(f"@media {prelude} {{ {as_safari_12_reads(rule.content)} }}")
    return "\n".join(kept)
