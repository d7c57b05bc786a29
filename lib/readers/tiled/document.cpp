#include "readers/tiled/document.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <pugixml.hpp>

#include "platform/charset.hpp"
#include "readers/tiled/tile_data.hpp"
#include "scene/limits.hpp"
#include "support/encoding.hpp"
#include "support/text.hpp"

namespace collide::tiled {

struct XmlFile {
    std::string name;
    pugi::xml_document document;
    std::vector<std::uint32_t> line_starts;

    std::uint32_t line_at(std::ptrdiff_t offset) const {
        return static_cast<std::uint32_t>(std::upper_bound(line_starts.begin(), line_starts.end(), offset) -
                                          line_starts.begin());
    }
};

namespace {

constexpr std::int64_t kLargestTileId = 0xFFFFFFFF;

// Stops at the first element that is nested too deeply.
struct DepthGuard : pugi::xml_tree_walker {
    std::ptrdiff_t offset = 0;

    bool for_each(pugi::xml_node& node) override {
        offset = node.offset_debug();
        return static_cast<std::size_t>(depth()) < limits::kDocumentNesting;
    }
};

// What the XML declaration names; nothing for a form of Unicode, which is UTF-8 by now.
std::string legacy_encoding(std::string_view text) {
    const std::size_t end = text.starts_with("<?xml") ? text.find("?>") : std::string_view::npos;
    if (end == std::string_view::npos) return {};
    pugi::xml_document declaration;
    declaration.load_buffer(text.data(), end + 2, pugi::parse_declaration | pugi::parse_fragment, pugi::encoding_utf8);
    const std::string name = lower_case(declaration.first_child().attribute("encoding").value());
    return name.starts_with("utf") ? "" : name;
}

std::unique_ptr<XmlFile> parse_xml(std::string_view text, const std::string& name) {
    auto file = std::make_unique<XmlFile>();
    file->name = name;
    // A file that was saved again as Unicode keeps its old declaration.
    const std::optional<Diagnostic> not_utf8 = fault_of([&] { require_utf8(text, name); });
    const std::string encoding = not_utf8 ? legacy_encoding(text) : "";
    const std::optional<std::string> converted = encoding.empty() ? std::nullopt : convert_to_utf8(text, encoding);
    if (not_utf8 && !converted) throw Error(*not_utf8);
    if (converted) text = *converted;
    const pugi::xml_parse_result result =
        file->document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    file->line_starts.push_back(0);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\n') file->line_starts.push_back(static_cast<std::uint32_t>(i + 1));
    }
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (const std::size_t marker = result ? std::string::npos : text.find("\n<<<<<<<"); marker != std::string::npos) {
        throw Error("bad-syntax", "this is a merge conflict marker", name,
                    file->line_at(static_cast<std::ptrdiff_t>(marker) + 1));
    }
    if (!result) {
        const bool at_end = trimmed(text.substr(std::min<std::size_t>(result.offset + 1, text.size()))).empty();
        throw Error("bad-syntax",
                    fmt::format("malformed XML: {}{}", lower_case(result.description()),
                                at_end ? "; is the file cut short?" : ""),
                    name, file->line_at(result.offset));
    }
    for (pugi::xml_node next = file->document.document_element().next_sibling(); next; next = next.next_sibling()) {
        if (next.type() != pugi::node_element) continue;
        throw Error("bad-syntax", "expected one XML document, but more follows it", name,
                    file->line_at(next.offset_debug()));
    }
    if (DepthGuard guard; !file->document.traverse(guard)) {
        throw Error("limit-exceeded", fmt::format("elements are nested more than {} deep", limits::kDocumentNesting),
                    name, file->line_at(guard.offset));
    }
    return file;
}

// Without any namespace prefix, in lower case.
std::string element_name(pugi::xml_node element) {
    const std::string_view name = element.name();
    return lower_case(name.substr(name.find(':') + 1));
}

// Comments and CDATA cut an element's text into pieces.
std::string element_text(pugi::xml_node element) {
    std::string text;
    for (const pugi::xml_node piece : element.children()) text += piece.value();
    return text;
}

}  // namespace

Node json_root(const JsonValue& root) {
    if (!root.is_object()) root.expected("an object");
    return Node(root);
}

Document::Document(std::string_view text, const std::string& name) {
    if (trimmed(text).starts_with('<')) {
        xml_ = parse_xml(text, name);
    } else {
        json_.emplace(TextSpan{text}, name);
    }
}

Document::Document(const std::string& path) : Document(load_text(path), path) {}

Document::~Document() = default;

Node Document::root() const {
    return json_ ? json_root(json_->root()) : Node(xml_.get(), xml_->document.document_element().internal_object());
}

std::string Node::kind() const {
    if (json_) return lower_case(text("type"));
    const std::string name = element_name(pugi::xml_node(element_));
    return name == "layer" ? "tilelayer" : name;
}

SourceLocation Node::place(std::string_view field) const {
    if (!json_) return {file_->name, file_->line_at(pugi::xml_node(element_).offset_debug()), {}, std::string(field)};
    return {json_->file(), field.empty() ? json_->line() : (*json_)[field].line(), {}, std::string(field)};
}

std::optional<std::string> Node::value(const char* name) const {
    if (json_) {
        const JsonValue member = (*json_)[name];
        if (!member.exists()) return std::nullopt;
        return member.is_text() ? member.text() : member.json();
    }
    std::optional<std::string> found;
    for (const pugi::xml_attribute attribute : pugi::xml_node(element_).attributes()) {
        if (!equal_ignoring_case(attribute.name(), name)) continue;
        if (found) place(name).fail("duplicate-key", "the element has this attribute twice");
        found = attribute.value();
    }
    return found;
}

void Node::reject(const char* name, std::string_view what) const {
    const std::optional<std::string> given = value(name);
    if (!given) place(name).fail("missing-field", fmt::format("it is missing; expected {}", what));
    place(name).fail("bad-value", fmt::format("expected {}, not \"{}\"", what, excerpt(*given)));
}

std::string Node::text(const char* name, std::string_view fallback) const {
    return value(name).value_or(std::string(fallback));
}

double Node::number(const char* name, std::optional<double> fallback) const {
    const std::optional<std::string> given = value(name);
    // Tiled never writes null, but a script does for NaN.
    if (json_ && (*json_)[name].is_null()) (*json_)[name].expected("a number");
    if (!given && fallback) return *fallback;
    double result = 0;
    if (!given || !parse_decimal(*given, result)) reject(name, "a number");
    if (std::abs(result) > limits::kCoordinate) place(name).fail("limit-exceeded", beyond_largest_coordinate(result));
    return result;
}

std::int64_t Node::integer(const char* name, std::int64_t least, std::int64_t most,
                           std::optional<std::int64_t> fallback) const {
    const double result = number(name, fallback);
    if (!has(name)) return static_cast<std::int64_t>(result);
    if (result != std::floor(result) || result < static_cast<double>(least) || result > static_cast<double>(most)) {
        reject(name, fmt::format("a whole number from {} to {}", least, most));
    }
    return static_cast<std::int64_t>(result);
}

double Node::hint(const char* name) const {
    double result = 0;
    return parse_decimal(text(name), result) && result > 0 && result <= kLargestTileId ? std::floor(result) : 0;
}

std::size_t Node::choice(const char* name, std::initializer_list<std::string_view> choices) const {
    const std::string given = lower_case(trimmed(text(name)));
    const auto* found = std::find(choices.begin(), choices.end(), given);
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    if (given.empty()) return 0;
    std::vector<std::string_view> named(choices);
    std::erase(named, "");
    place(name).fail("unsupported",
                     fmt::format("expected one of {}, not \"{}\"", fmt::join(named, ", "), excerpt(given)));
}

std::optional<Node> Node::child(const char* name) const {
    if (json_) {
        const JsonValue member = (*json_)[name];
        if (member.exists() && !member.is_object()) member.expected("an object");
        return member.exists() ? std::optional(Node(member)) : std::nullopt;
    }
    const std::vector<Node> all = children(name, name);
    if (all.size() > 1) all[1].place(name).fail("duplicate-key", "expected only one such element here");
    return all.empty() ? std::nullopt : std::optional(all.front());
}

std::vector<Node> Node::children(const char* element, const char* list) const {
    std::vector<Node> all;
    if (json_) {
        (*json_)[list].each_item([&](const JsonValue& item) {
            if (!item.is_object()) item.expected("an object");
            all.push_back(Node(item));
        });
        return all;
    }
    for (const pugi::xml_node node : pugi::xml_node(element_).children()) {
        if (node.type() == pugi::node_element && (element == nullptr || element_name(node) == element)) {
            all.push_back(Node(file_, node.internal_object()));
        }
    }
    return all;
}

std::vector<Node> Node::layers() const {
    std::vector<Node> all = children(nullptr, "layers");
    std::erase_if(all, [](const Node& node) {
        const std::string kind = node.kind();
        return node.is_xml() && (kind == "tileset" || kind == "properties" || kind == "editorsettings");
    });
    return all;
}

bool Node::marked(const char* name) const {
    if (!json_) return child(name).has_value();
    const JsonValue mark = (*json_)[name];
    return mark.is_object() || mark.is_list() || mark.flag_or(false);
}

Ring Node::points(const char* name) const {
    Ring ring;
    if (json_) {
        (*json_)[name].each_item([&](const JsonValue& point) { ring.push_back(point.vector<2>()); });
        return ring;
    }
    const Node element = child(name).value_or(*this);
    const std::string list = element.text("points");
    const auto coordinate = [&](std::string_view digits) {
        double result = 0;
        if (!parse_decimal(digits, result)) element.reject("points", "x,y pairs between spaces");
        if (std::abs(result) > limits::kCoordinate)
            element.place("points").fail("limit-exceeded", beyond_largest_coordinate(result));
        return result;
    };
    for (std::string_view rest = trimmed(list); !rest.empty();) {
        const std::size_t comma = std::min(rest.find(','), rest.size() - 1);
        const double x = coordinate(rest.substr(0, comma));
        rest = trimmed(rest.substr(comma + 1));
        const std::size_t space = std::min(rest.find_first_of(" \t\r\n"), rest.size());
        ring.push_back({x, coordinate(rest.substr(0, space))});
        rest = trimmed(rest.substr(space));
    }
    return ring;
}

Properties Node::properties() const {
    Properties all;
    if (json_ && (*json_)["properties"].is_object()) {
        for (const JsonValue& member : (*json_)["properties"].members()) all[std::string(member.key())] = member.json();
        return all;
    }
    for (const Node& property : property_nodes()) all[property.text("name")] = property.property_value();
    return all;
}

std::vector<Node> Node::property_nodes() const {
    if (json_) return (*json_)["properties"].is_object() ? std::vector<Node>() : children("property", "properties");
    std::vector<Node> all;
    for (const Node& holder : children("properties", "")) {
        for (const Node& property : holder.children("property", "")) all.push_back(property);
    }
    return all;
}

std::map<std::string, std::string> Node::property_types() const {
    std::map<std::string, std::string> types;
    for (const Node& property : property_nodes()) {
        if (property.has("propertytype")) types[property.text("name")] = property.text("propertytype");
    }
    return types;
}

std::string Node::property_value(const char* attribute) const {
    const std::string type = lower_case(text("type"));
    if (type == "list") {
        std::string items;
        for (const Node& item : children("item", "value"))
            items.append(items.empty() ? "" : ",").append(item.property_value());
        return "[" + items + "]";
    }
    if (type == "class" && !json_) {
        const std::string members = properties_json(properties());
        return members.empty() ? "{}" : members;
    }
    const std::string given = json_ ? text("value") : text(attribute, element_text(pugi::xml_node(element_)));
    double number = 0;
    if ((type == "int" || type == "float" || type == "object") && parse_decimal(given, number))
        return fmt::format("{}", number + 0.0);
    if (type == "bool") return equal_ignoring_case(trimmed(given), "true") || trimmed(given) == "1" ? "true" : "false";
    return json_ && !(*json_)["value"].is_text() ? (*json_)["value"].json() : quote_json(given);
}

void Node::each_tile(FunctionRef<void(std::uint32_t, const Node&, Properties)> visit) const {
    if (!json_ || (*json_)["tiles"].is_list()) {
        for (const Node& tile : children("tile", "tiles")) {
            visit(static_cast<std::uint32_t>(tile.integer("id", 0, kLargestTileId, std::nullopt)), tile,
                  tile.properties());
        }
        return;
    }
    const auto id_of = [](const JsonValue& member) {
        double id = 0;
        if (!parse_decimal(member.key(), id) || id < 0 || id > kLargestTileId)
            member.fail("bad-value", "expected a tile's id as the key");
        return static_cast<std::uint32_t>(id);
    };
    std::map<std::uint32_t, Properties> apart;
    for (const JsonValue& tile : (*json_)["tileproperties"].members()) {
        for (const JsonValue& member : tile.members()) apart[id_of(tile)][std::string(member.key())] = member.json();
    }
    for (const JsonValue& tile : (*json_)["tiles"].members()) {
        visit(id_of(tile), Node(tile), apart[id_of(tile)]);
        apart.erase(id_of(tile));
    }
    const Node nothing((*json_)["tileproperties"]["none"]);
    for (auto& [id, properties] : apart) visit(id, nothing, std::move(properties));
}

bool Node::lacks_tiles() const {
    if (json_) {
        const JsonValue data = (*json_)["data"];
        return data.is_text() ? trimmed(data.text_view()).empty() : data.items().empty();
    }
    return children("tile", "").empty() && trimmed(element_text(pugi::xml_node(element_))).empty();
}

std::vector<std::uint32_t> Node::tile_ids(const Node& format, std::size_t count) const {
    enum Encoding : std::size_t { unstated, csv, base64 };
    const std::size_t encoding = format.choice("encoding", {"", "csv", "base64"});
    const auto compression = static_cast<Compression>(format.choice("compression", {"", "zlib", "gzip", "zstd"}));
    const SourceLocation where = place("data");
    std::vector<std::uint32_t> ids;
    if (json_ && !(*json_)["data"].is_text()) {
        if (!(*json_)["data"].exists()) reject("data", "the layer's tiles");
        (*json_)["data"].each_item(
            [&](const JsonValue& id) { ids.push_back(static_cast<std::uint32_t>(id.integer(0, kLargestTileId))); });
    } else if (!json_ && encoding == unstated) {
        for (const Node& tile : children("tile", ""))
            ids.push_back(static_cast<std::uint32_t>(tile.integer("gid", 0, kLargestTileId, 0)));
    } else {
        const std::string data = json_ ? text("data") : element_text(pugi::xml_node(element_));
        ids = encoding == csv ? ids_from_csv(data, where) : ids_from_base64(data, compression, count, where);
    }
    if (ids.size() != count) {
        where.fail("bad-tile-data",
                   fmt::format("expected {}, not {}", counted(count, "tile"), with_separators(ids.size())));
    }
    return ids;
}

bool has_tiled_root(std::string_view start) {
    // pugixml keeps what it has parsed when the text breaks off.
    pugi::xml_document document;
    document.load_buffer(start.data(), start.size());
    const std::string_view root = document.document_element().name();
    return root == "map" || root == "tileset" || root == "template";
}

}  // namespace collide::tiled
