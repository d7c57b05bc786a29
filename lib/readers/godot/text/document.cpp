#include "readers/godot/text/document.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "readers/godot/text/parser.hpp"
#include "support/input.hpp"
#include "support/location.hpp"

namespace collide::godot {
namespace {

int version_of(const Section& header, const std::string& name) {
    const Property* format = header.attribute("format");
    const double number = format != nullptr ? format->value.number : 0;
    if (number != 2 && number != 3 && number != 4) {
        SourceLocation{name, header.line, {}, "format"}.fail(
            "unsupported", "expected format 2, which Godot 3 writes, or 3 or 4, which Godot 4 writes");
    }
    return number == 2 ? 3 : 4;
}

void add_by_id(std::map<std::string, Section>& sections, Section section, const std::string& name) {
    const Property* attribute = section.attribute("id");
    std::string id = attribute != nullptr ? id_of(attribute->value) : "";
    const SourceLocation place{name, section.line};
    if (id.empty()) place.fail("missing-field", fmt::format("expected an id in this {}", section.tag));
    if (const auto other = sections.find(id); other != sections.end()) {
        place.fail("duplicate-id", fmt::format("the {} on line {} has the id \"{}\" too", section.tag,
                                               other->second.line, excerpt(id)));
    }
    sections.emplace(std::move(id), std::move(section));
}

}  // namespace

const Property* Section::attribute(std::string_view name) const {
    const auto found =
        std::find_if(attributes.begin(), attributes.end(), [&](const Property& each) { return each.name == name; });
    return found == attributes.end() ? nullptr : &*found;
}

const Property* Section::property(std::string_view name) const {
    const auto after = std::partition_point(by_name.begin(), by_name.end(),
                                            [&](std::uint32_t i) { return properties[i].name <= name; });
    return after != by_name.begin() && properties[after[-1]].name == name ? &properties[after[-1]] : nullptr;
}

std::string_view Section::text(std::string_view attribute_name) const {
    const Property* found = attribute(attribute_name);
    return found != nullptr && found->value.kind == Value::Kind::text ? found->value.text : std::string_view();
}

std::span<const std::uint32_t> Section::starting_with(std::string_view prefix) const {
    const auto first = std::partition_point(by_name.begin(), by_name.end(),
                                            [&](std::uint32_t i) { return properties[i].name < prefix; });
    return {first, std::partition_point(first, by_name.end(),
                                        [&](std::uint32_t i) { return properties[i].name.starts_with(prefix); })};
}

std::string id_of(const Value& value) {
    if (value.kind == Value::Kind::text) return value.text;
    if (value.kind == Value::Kind::number) return fmt::format("{}", value.number);
    if (value.kind != Value::Kind::call) return {};
    if (value.numbers.size() == 1) return fmt::format("{}", value.numbers[0]);
    return value.items.size() == 1 && value.items[0].kind == Value::Kind::text ? value.items[0].text : "";
}

Document read_document(std::string_view text, const std::string& name) {
    std::vector<Section> sections = parse_sections(text, name, Dialect::resource);
    if (sections.empty() || (sections[0].tag != "gd_scene" && sections[0].tag != "gd_resource"))
        throw Error("unknown-format", "expected a Godot file, which starts with [gd_scene or [gd_resource", name, 1);
    Document document{version_of(sections[0], name), std::move(sections[0])};
    for (Section& section : std::span(sections).subspan(1)) {
        if (section.tag == "ext_resource") {
            add_by_id(document.external, std::move(section), name);
        } else if (section.tag == "sub_resource") {
            add_by_id(document.internal, std::move(section), name);
        } else if (section.tag == "node" && document.is_scene()) {
            document.nodes.push_back(std::move(section));
        } else if (section.tag == "resource" && !document.is_scene()) {
            document.resource = std::move(section);
        } else if (section.tag != "connection" && section.tag != "editable") {
            throw Error("bad-syntax", fmt::format("expected a resource or a node here, not [{}]", excerpt(section.tag)),
                        name, section.line);
        }
    }
    if (document.is_scene() && document.nodes.empty())
        throw Error("missing-field", "expected a scene to have a root node", name, document.header.line);
    return document;
}

}  // namespace collide::godot
