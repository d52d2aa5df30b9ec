"""The headers that go through each struct's fields, to read, write or apply it."""

from .cpp_file import header_text
from .cpp_names import full_name, header_of, is_json_text, is_struct, member_name
from .model import Definition, Fault, Field, Wire

ABOUT_LISTS = ("`list` calls `field(name, member)` for each field, or `field.json_text(name, member)` where the member "
               "holds JSON as text. It serves both for reading and for writing.")


def field_headers(wire: Wire) -> dict[str, str]:
    requests = wire.with_all_used(wire.family("request"))
    messages = wire.with_all_used(wire.family("event") + wire.family("message"))
    return {
        "protocol/detail/request_fields.hpp": lists_header("RequestFields", requests, with_read_only=False),
        "protocol/detail/message_fields.hpp": lists_header("MessageFields", messages, with_read_only=True),
        "protocol/patches.hpp": patches_header(wire),
    }


def headers_of(definitions: list[Definition]) -> list[str]:
    return list(filter(None, map(header_of, definitions)))


def lists_header(template: str, definitions: list[Definition], with_read_only: bool) -> str:
    structs = {definition.name: definition for definition in definitions if is_struct(definition)}
    declarations = [["template <class Struct>", f"struct {template};"]]
    for struct in structs.values():
        calls = [f"{template}<{full_name(structs[struct.base])}>::list(field, it);"] if struct.base else []
        calls += [call(field) for field in struct.fields if with_read_only or not field.read_only]
        body = ["  static void list(auto& field, auto& it) {", *(f"    {line}" for line in calls), "  }"]
        declarations.append(["template <>", f"struct {template}<{full_name(struct)}> {{",
                             *(body if calls else ["  static void list(auto& /*field*/, auto& /*it*/) {}"]), "};"])
    return header_text(ABOUT_LISTS, headers_of(list(structs.values())), (("detail", lines) for lines in declarations))


def call(field: Field) -> str:
    return f'field{".json_text" if is_json_text(field) else ""}("{field.name}", it.{member_name(field)});'


def patches_header(wire: Wire) -> str:
    patches = [definition for definition in wire if "x-patches" in definition.hints]
    about = "Each replaces the fields that an event has, and leaves the others."
    return header_text(about, headers_of(patches), (("", patch_function(wire, patch)) for patch in patches))


def patch_function(wire: Wire, patch: Definition) -> list[str]:
    target = wire.definitions.get(patch.hints["x-patches"])
    if target is None:
        raise Fault(f'wire.schema.json: {patch.name}: "x-patches" names no definition')
    members = [member_name(field) for field in patch.fields if field.group]
    return [f"inline void apply_patch({full_name(target)}& target, const {full_name(patch)}& patch) {{",
            "  const auto replace = [](auto& field, const auto& value) {",
            "    if (value) field = *value;",
            "  };",
            *(f"  replace(target.{member}, patch.{member});" for member in members),
            "}"]
