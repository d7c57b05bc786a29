// Tiled's two syntaxes behind one interface. They use the same names for nearly everything: an XML attribute is a JSON
// member, and a child element is a member or an item of a list. Failures throw Error.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "json/value.hpp"
#include "readers/editor_scene.hpp"

namespace pugi {
struct xml_node_struct;
}

namespace collide::tiled {

struct XmlFile;

// A view into a Document, which must outlive it.
class Node {
public:
    // `map`, `tileset`, `template`, `world`, `tilelayer`, `objectgroup`, `imagelayer`, `group`; empty if unstated.
    std::string kind() const;

    bool has(const char* name) const { return value(name).has_value(); }
    std::string text(const char* name, std::string_view fallback = {}) const;
    double number(const char* name, std::optional<double> fallback) const;
    std::int64_t integer(const char* name, std::int64_t least, std::int64_t most,
                         std::optional<std::int64_t> fallback) const;

    // A count or a size that Tiled works out again on opening the file; 0 if it is missing or makes no sense.
    double hint(const char* name) const;

    // The index of the value, in any letter case, among `choices`; 0 if there is none.
    std::size_t choice(const char* name, std::initializer_list<std::string_view> choices) const;

    std::optional<Node> child(const char* name) const;
    std::vector<Node> children(const char* element, const char* list) const;
    std::vector<Node> layers() const;

    // Whether an object has the `ellipse`, `point` or other mark of its kind.
    bool marked(const char* name) const;
    Ring points(const char* name) const;
    Properties properties() const;

    // The custom types of those properties that have one, by name.
    std::map<std::string, std::string> property_types() const;

    // Of a node that is one property, as JSON.
    std::string property_value(const char* attribute = "value") const;

    // A tileset's tiles. Before 1.2, JSON keyed them by id and kept their properties apart.
    void each_tile(FunctionRef<void(std::uint32_t id, const Node& tile, Properties properties)> visit) const;

    // The `count` tile ids of a layer or a chunk, however `format`, the node with the encoding, says they are stored.
    std::vector<std::uint32_t> tile_ids(const Node& format, std::size_t count) const;

    // Whether there is nothing for tile_ids to read, as in an empty layer of an infinite map.
    bool lacks_tiles() const;

    bool is_xml() const { return !json_; }
    SourceLocation place(std::string_view field = {}) const;

private:
    friend class Document;
    friend Node json_root(const JsonValue& root);
    explicit Node(JsonValue json) : json_(json) {}
    Node(const XmlFile* file, pugi::xml_node_struct* element) : file_(file), element_(element) {}

    std::optional<std::string> value(const char* name) const;
    std::vector<Node> property_nodes() const;
    [[noreturn]] void reject(const char* name, std::string_view what) const;

    std::optional<JsonValue> json_;
    const XmlFile* file_ = nullptr;
    pugi::xml_node_struct* element_ = nullptr;
};

Node json_root(const JsonValue& root);

class Document {
public:
    // The syntax is told from the text.
    Document(std::string_view text, const std::string& name);
    explicit Document(const std::string& path);
    ~Document();

    Node root() const;

private:
    std::optional<JsonDocument> json_;
    std::unique_ptr<XmlFile> xml_;
};

// Whether XML that starts so is a map, a tileset or a template.
bool has_tiled_root(std::string_view start);

}  // namespace collide::tiled
