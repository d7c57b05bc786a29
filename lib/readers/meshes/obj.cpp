
#include "readers/meshes/obj.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "readers/meshes/closed_groups.hpp"
#include "scene/limits.hpp"
#include "scene/shapes_3d.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

constexpr std::string_view kObjBlanks = " \t\f\v";

constexpr std::array<std::string_view, 6> kObjShapeWords = {"v", "f", "l", "p", "g", "o"};
constexpr std::array<std::string_view, 16> kObjLookWords = {
    "vt",  "vn",     "vp",     "vw",    "s",        "mg",       "usemtl",     "mtllib",
    "lod", "maplib", "usemap", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj"};
constexpr std::array<std::string_view, 5> kObjCurveWords = {"cstype", "curv", "curv2", "surf", "call"};

std::string_view take_word(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(kObjBlanks), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(kObjBlanks));
    text.remove_prefix(word.size());
    return word;
}

// The statements of a file: without comments or blank lines, and with continued lines joined.
class ObjLines {
public:
    explicit ObjLines(std::string_view text) : rest_(text) {}

    bool next() {
        statement_.clear();
        while (!rest_.empty()) {
            if (statement_.empty()) line_ = lines_taken_ + 1;
            const std::string_view text = take_line();
            const bool continues = text.ends_with('\\');
            statement_.append(text.substr(0, text.size() - (continues ? 1 : 0))).append(continues ? " " : "");
            if (!continues && !statement_.empty()) break;
        }
        return !statement_.empty();
    }

    std::string_view statement() const { return statement_; }
    std::uint32_t line() const { return line_; }

private:
    std::string_view take_line() {
        const auto end = std::find_if(rest_.begin(), rest_.end(), [](char c) { return c == '\n' || c == '\r'; });
        std::string_view text = rest_.substr(0, static_cast<std::size_t>(end - rest_.begin()));
        rest_.remove_prefix(text.size());
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
        ++lines_taken_;
        text = trimmed(text);
        // Names may hold a #.
        const bool is_name = text.starts_with("g ") || text.starts_with("o ");
        return is_name ? text : trimmed(text.substr(0, text.find('#')));
    }

    std::string_view rest_;
    std::string statement_;
    std::uint32_t line_ = 0;
    std::uint32_t lines_taken_ = 0;
};

class ObjReader {
public:
    ObjReader(std::string_view text, const Source& source) : lines_(text), source_(source) {}

    Scene read() {
        while (lines_.next()) read_statement();
        return finish();
    }

private:
    struct Group {
        std::string name;
        std::string object;  // its name; empty if the group is in none
        std::size_t object_number;
        std::uint32_t line;
        MeshData mesh;  // its corners count the whole file's vertices
    };

    SourceLocation here() const { return source_.at(lines_.line()); }

    void read_statement() {
        std::string_view rest = lines_.statement();
        const std::string word = lower_case(take_word(rest));
        if (word == "v") return vertices_.push_back(read_vertex(rest));
        if (word == "f" || word == "l" || word == "p") return add_element(word[0], rest);
        if (word == "g") return start_group(rest);
        if (word == "o") return start_object(trimmed(rest));
        if (word == "usemtl") material_ = trimmed(rest);
        if (is_one_of(word, kObjCurveWords)) {
            here().fail("unsupported", fmt::format("`{}` is not read; export the model as polygons in one file", word));
        }
        if (is_one_of(word, kObjLookWords) || std::exchange(warned_, true)) return;
        source_.context.warn(here(), "unknown-key", fmt::format("unknown statement `{}`, ignored", excerpt(word)));
    }

    // A weight or a colour may follow the coordinates.
    Vec3 read_vertex(std::string_view rest) const {
        Vec3 vertex;
        for (int axis = 0; axis < 3; ++axis) {
            const std::string_view word = take_word(rest);
            if (!parse_decimal(word, vertex[axis])) {
                const char* hint = word.find(',') != std::string_view::npos ? " with decimal points" : "";
                here().fail("bad-value",
                            fmt::format("expected three numbers{}, not `{}`", hint, excerpt(lines_.statement())));
            }
        }
        if (magnitude(vertex) > limits::kCoordinate) {
            here().fail("limit-exceeded",
                        fmt::format("the vertex is beyond the largest coordinate, {:g}", limits::kCoordinate));
        }
        return vertex;
    }

    void read_corners(std::string_view rest, std::size_t least) {
        corners_.clear();
        for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
            const std::string_view number = word.substr(0, word.find('/'));
            int index = 0;
            const char* end = std::from_chars(number.data(), number.data() + number.size(), index).ptr;
            if (index == 0 || end != number.data() + number.size() || std::count(word.begin(), word.end(), '/') > 2) {
                here().fail("bad-value",
                            fmt::format("expected a vertex number, counting from 1, not `{}`", excerpt(word)));
            }
            corners_.push_back(vertex_index(index));
        }
        if (corners_.size() < least)
            here().fail("bad-value",
                        fmt::format("expected at least {}, not {}", counted(least, "corner"), corners_.size()));
    }

    void start_object(std::string_view name) {
        object_ = name;
        ++object_number_;
        group_.clear();
        groups_of_object_.clear();
        current_.reset();
    }

    void start_group(std::string_view names) {
        group_.clear();
        for (std::string_view name = take_word(names); !name.empty(); name = take_word(names))
            group_.append(group_.empty() ? "" : " ").append(name);
        current_.reset();
    }

    // Without `o` statements, exporters name a material's group OBJECT_MATERIAL.
    std::string object_of(const std::string& group) const {
        if (!object_.empty() || material_.empty() || !group.ends_with('_' + material_)) return object_;
        return group.substr(0, group.size() - material_.size() - 1);
    }

    // Exporters repeat a group's name for each of its materials, so within one object it goes on where it left off.
    MeshData& current_mesh() {
        if (!current_) {
            const std::string name = !group_.empty()    ? group_
                                     : !object_.empty() ? object_
                                                        : stem_of(source_.name, "mesh");
            current_ = groups_of_object_.try_emplace(name, groups_.size()).first->second;
            if (*current_ == groups_.size()) {
                source_.context.spend_shapes(1, here());
                groups_.push_back({name, object_of(name), object_number_, lines_.line()});
            }
        }
        return groups_[*current_].mesh;
    }

    std::uint32_t vertex_index(int number) {
        const auto known = static_cast<std::int64_t>(vertices_.size());
        const std::int64_t index = number < 0 ? known + number : number - 1;
        if (index < 0)
            here().fail("bad-value", fmt::format("vertex {} is before the first of the {} so far", number, known));
        if (index >= known && index > farthest_ahead_.first) farthest_ahead_ = {index, lines_.line()};
        return static_cast<std::uint32_t>(index);
    }

    // A face is one element; a line gives one for each segment, and points one each.
    void add_element(char kind, std::string_view rest) {
        read_corners(rest, kind == 'f' ? 3 : kind == 'l' ? 2 : 1);
        MeshData& mesh = current_mesh();
        const std::size_t size = kind == 'f' ? corners_.size() : kind == 'l' ? 2 : 1;
        for (std::size_t first = 0; first + size <= corners_.size(); ++first) {
            mesh.corners.insert(mesh.corners.end(), &corners_[first], &corners_[first] + size);
            mesh.end_face();
        }
    }

    // Groups of one object that are closed only together become one, under the object's name. The others are emptied.
    void join_closed_groups() {
        std::map<std::pair<std::size_t, std::string>, std::vector<Group*>> objects;
        for (Group& group : groups_) {
            if (!group.object.empty()) objects[{group.object_number, group.object}].push_back(&group);
        }
        for (const auto& [object, members] : objects) {
            if (members.size() < 2) continue;
            std::vector<const MeshData*> meshes;
            for (const Group* group : members) meshes.push_back(&group->mesh);
            const std::vector<std::size_t> leaders = closed_together(meshes, vertices_);
            for (std::size_t i = 0; i < members.size(); ++i) {
                if (leaders[i] == i) continue;
                Group& whole = *members[leaders[i]];
                const MeshData part = std::exchange(members[i]->mesh, {});
                whole.name = object.second;
                for (std::size_t face = 0; face < part.face_count(); ++face) {
                    whole.mesh.corners.insert(whole.mesh.corners.end(), part.face(face).begin(), part.face(face).end());
                    whole.mesh.end_face();
                }
            }
        }
    }

    Scene finish() {
        if (farthest_ahead_.first >= static_cast<std::int64_t>(vertices_.size())) {
            source_.at(farthest_ahead_.second)
                .fail("bad-value", fmt::format("there is no vertex {}; the file has {}", farthest_ahead_.first + 1,
                                               vertices_.size()));
        }
        if (groups_.empty())
            source_.context.warn(source_.at(0), "empty-shape", "the file has no faces, so it gives no shapes");
        Scene scene;
        scene.settings.dimensions = 3;
        scene.settings.y_axis = YAxis::up;
        join_closed_groups();
        UniqueNames names;
        for (Group& group : groups_) {
            if (group.mesh.face_count() == 0) continue;
            std::unordered_map<std::uint32_t, std::uint32_t> own_index;
            for (std::uint32_t& corner : group.mesh.corners) {
                const auto [entry, is_new] =
                    own_index.try_emplace(corner, static_cast<std::uint32_t>(own_index.size()));
                if (is_new) group.mesh.vertices.push_back(vertices_[corner]);
                corner = entry->second;
            }
            const Mesh mesh{std::make_shared<const MeshData>(std::move(group.mesh))};
            scene.shapes.push_back({names.claim(group.name), part_3d(mesh), {}, group.line});
        }
        return scene;
    }

    ObjLines lines_;
    const Source& source_;
    std::vector<std::uint32_t> corners_;  // of the statement being read
    bool warned_ = false;
    std::vector<Vec3> vertices_;
    std::pair<std::int64_t, std::uint32_t> farthest_ahead_{-1, 0};  // a vertex used before it was given, and where
    std::string object_;
    std::size_t object_number_ = 0;
    std::string group_;
    std::string material_;
    std::vector<Group> groups_;
    std::map<std::string, std::size_t> groups_of_object_;
    std::optional<std::size_t> current_;
};

}  // namespace

bool looks_like_obj(std::string_view text) {
    bool only_statements = false;
    bool is_first = true;
    for (ObjLines lines(text); lines.next(); is_first = false) {
        std::string_view rest = lines.statement();
        const std::string word = lower_case(take_word(rest));
        const bool known = is_one_of(word, kObjShapeWords) || is_one_of(word, kObjLookWords);
        if (is_first && !known) return false;
        only_statements = known && (is_first || only_statements);
        double coordinate = 0;
        int coordinates = 0;
        while (word == "v" && parse_decimal(take_word(rest), coordinate)) ++coordinates;
        if (coordinates >= 3) return true;
    }
    return only_statements;
}

Scene read_obj(std::string_view text, const Source& source) {
    return ObjReader(text, source).read();
}

}  // namespace collide
