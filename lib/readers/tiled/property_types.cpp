#include "readers/tiled/property_types.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "readers/tiled/document.hpp"
#include "scene/limits.hpp"
#include "support/encoding.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide::tiled {
namespace {

constexpr std::string_view kEnumNameSuffix = ".name";

// As JSON: a name, or for flags a list of them. Empty unless `json` is a number that has one.
std::string enum_names(const std::vector<std::string>& values, bool flags, std::string_view json) {
    std::uint32_t number = 0;
    const char* const end = json.data() + json.size();
    if (const auto read = std::from_chars(json.data(), end, number); read.ec != std::errc() || read.ptr != end)
        return {};
    if (!flags) return number < values.size() ? quote_json(values[number]) : "";
    std::string names;
    for (std::size_t bit = 0; number != 0 && bit < values.size(); ++bit, number >>= 1) {
        if ((number & 1) != 0) names.append(names.empty() ? "" : ",").append(quote_json(values[bit]));
    }
    return '[' + names + ']';
}

bool project_lists_folder(const std::string& project, const std::string& folder) {
    const JsonDocument file = JsonDocument::load(project);
    const std::vector<std::string> listed = file.root()["folders"].texts();
    return std::any_of(listed.begin(), listed.end(), [&](const std::string& one) {
        return !path_within(path_from(folder_of(project), one), path_from(folder, "map")).starts_with("../");
    });
}

}  // namespace

std::string PropertyTypes::find_project() {
    std::string folder = folder_;
    std::vector<std::string> found;
    while (true) {
        // A folder that cannot be listed has none.
        fault_of([&] { found = find_files(folder, "*.tiled-project"); });
        if (!found.empty()) break;
        if (is_root_folder(folder)) return {};
        folder = path_from(folder, "..");
    }
    for (std::string& path : found) path = path_from(folder, path);
    std::vector<std::string> listing;
    for (const std::string& path : found) {
        context_.use_file(path);
        if (found.size() > 1 && project_lists_folder(path, folder_)) listing.push_back(path);
    }
    if (!listing.empty()) found = std::move(listing);
    if (found.size() > 1) {
        context_.warn({found[0]}, "several-projects",
                      fmt::format("the defaults of classes are taken from here, though {} may be meant", found[1]));
    }
    return found[0];
}

void PropertyTypes::load() {
    if (!std::exchange(loaded_, true)) {
        fault_ = fault_of([&] {
            if (const std::string path = find_project(); !path.empty()) read_project(path);
        });
    }
    if (fault_) throw Error(*fault_);
}

void PropertyTypes::read_project(const std::string& path) {
    const JsonDocument file = JsonDocument::load(path);
    // Before 1.9 the classes of objects were kept apart.
    if (const JsonValue types = file.root()["objectTypesFile"]; !types.text_or("").empty()) {
        std::string found;
        const std::optional<Diagnostic> fault =
            fault_of([&] { found = context_.find_file(folder_of(path), types.text(), types.location()); });
        // Tiled writes that file only once it has a type, and goes on without it.
        if (fault) {
            context_.warn(types.location(), fault->code, fault->message + "; its classes have no defaults");
        } else {
            read_object_types(found);
        }
    }
    file.root()["propertyTypes"].each_item([&](const JsonValue& type) {
        if (type["type"].text_or("enum") == "class") return read_type(type, "members");
        enums_[type["name"].text()] = {type["values"].texts(), type["valuesAsFlags"].flag_or(false)};
    });
}

void PropertyTypes::read_object_types(const std::string& path) {
    const std::string text = load_text(path);
    if (!trimmed(text).starts_with('<')) {
        const JsonDocument file({text}, path);
        file.root().each_item([&](const JsonValue& type) { read_type(type, "properties"); });
        return;
    }
    const Document document(text, path);
    for (const Node& node : document.root().children("objecttype", "")) {
        Class& type = classes_[node.text("name")] = {.place = node.place()};
        for (const Node& member : node.children("property", "")) {
            if (member.has("default")) type.members[member.text("name")] = member.property_value("default");
            if (member.has("propertytype")) type.types[member.text("name")] = member.text("propertytype");
        }
    }
}

void PropertyTypes::read_type(const JsonValue& type, std::string_view members) {
    Class& result = classes_[type["name"].text()] = {.place = location_of(type)};
    if (type["useAs"].exists()) {
        const std::vector<std::string> uses = type["useAs"].texts();
        result.uses.emplace(uses.begin(), uses.end());
    }
    type[members].each_item([&](const JsonValue& member) {
        const std::string name = member["name"].text();
        result.members[name] = json_root(member).property_value();
        if (member["propertyType"].exists()) result.types[name] = member["propertyType"].text();
    });
}

const Properties& PropertyTypes::completed(Class& type) {
    if (type.defaults) return *type.defaults;
    if (completing_.size() >= limits::kShapeNesting)
        type.place.fail("limit-exceeded", fmt::format("classes are nested more than {} deep", limits::kShapeNesting));
    completing_.insert(&type);
    Properties defaults;
    const std::optional<Diagnostic> fault = fault_of([&] {
        for (const auto& [name, json] : type.members) {
            const std::string& member_type = type.types[name];
            // Tiled drops a member through which a class would contain itself.
            const auto inner = classes_.find(member_type);
            if (inner == classes_.end() || !completing_.contains(&inner->second))
                set(defaults, name, member_type, json);
        }
    });
    completing_.erase(&type);
    if (fault) throw Error(*fault);
    return type.defaults.emplace(std::move(defaults));
}

Properties PropertyTypes::defaults(const std::string& class_name, const std::string& use, const SourceLocation& place) {
    if (class_name.empty()) return {};
    load();
    const auto found = classes_.find(class_name);
    if (found == classes_.end() || (found->second.uses && !found->second.uses->contains(use))) return {};
    spend_on(completed(found->second), place, context_);
    return completed(found->second);
}

void PropertyTypes::set(Properties& properties, const std::string& name, const std::string& type,
                        const std::string& json) {
    load();
    std::string value = json;
    if (const auto of_class = classes_.find(type);
        of_class != classes_.end() && (json == "null" || json.starts_with('{'))) {
        Class& inner = of_class->second;
        spend_on(completed(inner), inner.place, context_);
        Properties members = completed(inner);
        for (const auto& [member, given] : parse_properties(json == "null" ? "" : json))
            set(members, member, inner.types[member], given);
        value = members.empty() ? "{}" : properties_json(members);
    } else if (const auto of_enum = enums_.find(type); of_enum != enums_.end()) {
        const std::string names = enum_names(of_enum->second.values, of_enum->second.flags, json);
        context_.spend_text(names.size(), {});
        if (!names.empty()) properties[name + std::string(kEnumNameSuffix)] = names;
    }
    properties[name] = std::move(value);
}

bool is_enum_name(const std::string& name, const Properties& properties) {
    return name.ends_with(kEnumNameSuffix) && properties.contains(name.substr(0, name.size() - kEnumNameSuffix.size()));
}

}  // namespace collide::tiled
