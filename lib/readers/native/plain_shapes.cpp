#include "readers/native/plain_shapes.hpp"

#include <cmath>
#include <optional>

#include <fast_float/fast_float.h>

#include "json/writing.hpp"
#include "platform/hints.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

class PlainText {
public:
    explicit PlainText(std::string_view text) : rest_(text) {}

    bool take(char wanted) {
        if (!rest_.starts_with(wanted)) skip_space();
        return take_word({&wanted, 1});
    }

    bool take_word(std::string_view word) {
        if (rest_.size() < word.size() || std::string_view(rest_.data(), word.size()) != word) return false;
        rest_.remove_prefix(word.size());
        return true;
    }

    // ASCII without escapes, and not empty.
    bool take_value(std::string_view& text) {
        if (!take('"')) return false;
        std::size_t size = 0;
        while (size < rest_.size() && is_plain_json_byte(rest_[size])) ++size;
        text = {rest_.data(), size};
        rest_.remove_prefix(size);
        return size > 0 && take_word("\"");
    }

    // Without an exponent. JSON has none of `.5`, `5.` and `05`, and its integers have no negative zero.
    bool take_value(double& number) {
        skip_space();
        const char* const begin = rest_.data();
        const auto [end, failure] =
            fast_float::from_chars(begin, begin + rest_.size(), number, fast_float::chars_format::fixed);
        if (failure != std::errc() || !(std::abs(number) <= limits::kCoordinate)) return false;
        const char* const first = begin + (*begin == '-' ? 1 : 0);
        rest_.remove_prefix(static_cast<std::size_t>(end - begin));
        return *first != '.' && end[-1] != '.' &&
               (*first != '0' || (end - first > 1 ? first[1] == '.' : first == begin));
    }

    bool take_value(Vec2& vector) {
        return take('[') && take_value(vector.x) && take(',') && take_value(vector.y) && take(']');
    }

    bool take_points(Ring& points) {
        if (!take('[')) return false;
        do {
            if (!take_value(points.emplace_back())) return false;
        } while (take(','));
        return take(']');
    }

    template <class Value>
    bool take_once(std::optional<Value>& member) {
        return !member && take(':') && take_value(member.emplace());
    }

private:
    void skip_space() {
        while (!rest_.empty() && (rest_[0] == ' ' || rest_[0] == '\n' || rest_[0] == '\r' || rest_[0] == '\t'))
            rest_.remove_prefix(1);
    }

    std::string_view rest_;
};

struct PlainMembers {
    Ring& points;
    std::optional<std::string_view> id, type, layer;
    std::optional<Vec2> position, size;
    std::optional<double> rotation, radius;

    bool take_one(PlainText& text) {
        if (!text.take('"')) return false;
        if (text.take_word("id\"")) return text.take_once(id);
        if (text.take_word("type\"")) return text.take_once(type);
        if (text.take_word("position\"")) return text.take_once(position);
        if (text.take_word("rotation\"")) return text.take_once(rotation);
        if (text.take_word("size\"")) return text.take_once(size) && size->x >= 0 && size->y >= 0;
        if (text.take_word("radius\"")) return text.take_once(radius) && *radius >= 0;
        if (text.take_word("layer\"")) return text.take_once(layer);
        return text.take_word("points\"") && points.empty() && text.take(':') && text.take_points(points);
    }

    bool store_geometry(Geometry& geometry) const {
        if ((radius ? 1 : 0) + (size ? 1 : 0) + (points.empty() ? 0 : 1) != 1) return false;
        if (radius && type == "circle") {
            geometry.emplace<Circle>().radius = *radius;
        } else if (size && type == "rect") {
            geometry.emplace<Rect>().size = *size;
        } else if (size && type == "box") {
            geometry.emplace<Box>().size = *size;
        } else if (points.size() >= 3 && type == "polygon") {
            geometry.emplace<Polygon>().points = points;
        } else {
            return false;
        }
        return true;
    }
};

}  // namespace

COLLIDE_FLATTEN bool PlainShapeReader::read(std::string_view json, std::size_t index, Shape& shape) {
    PlainText text(json);
    points_.clear();
    PlainMembers members{points_};
    if (!text.take('{')) return false;
    do {
        if (!members.take_one(text)) return false;
    } while (text.take(','));
    if (!text.take('}') || !members.store_geometry(shape.part.geometry)) return false;
    shape.part.placement = {members.position.value_or(Vec2{}), members.rotation.value_or(0)};
    shape.id.clear();
    if (members.id) {
        shape.id += *members.id;
    } else {
        shape.id = '#' + std::to_string(index);
    }
    if (members.layer) shape.shared_attributes = general_.share({std::string(*members.layer)});
    return true;
}

}  // namespace collide
