#include "json/field.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "support/input.hpp"
#include "support/text.hpp"

namespace collide {

Element ElementParser::parse(TextSpan json, const std::string& file) {
    buffer_.clear();
    buffer_.reserve(json.text.size() + simdjson::SIMDJSON_PADDING);
    buffer_.append(json.text);
    if (parser_.max_depth() != limits::kDocumentNesting &&
        parser_.allocate(buffer_.size(), limits::kDocumentNesting) != simdjson::SUCCESS) {
        throw std::bad_alloc();
    }
    Element root;
    const auto attempt = [&] { return parser_.parse(buffer_.data(), buffer_.size(), false).get(root); };
    if (attempt() == simdjson::SUCCESS) return root;
    relax_json(buffer_);
    if (attempt() == simdjson::SUCCESS) return root;
    buffer_ = with_long_integers_as_decimals(buffer_);
    buffer_.reserve(buffer_.size() + simdjson::SIMDJSON_PADDING);
    const simdjson::error_code failure = attempt();
    if (failure == simdjson::SUCCESS) return root;
    if (failure == simdjson::MEMALLOC) throw std::bad_alloc();
    reject_json({buffer_, json.line}, file);
}

void ElementParser::trim() {
    constexpr std::size_t kUsualBytes = std::size_t{1} << 18;
    if (buffer_.capacity() <= kUsualBytes) return;
    parser_ = simdjson::dom::parser();
    std::string().swap(buffer_);
}

double Field::unusual_number() const {
    double result = 0;
    if (value_.get(result) != simdjson::SUCCESS && !(value_.is_string() && parse_decimal(text(), result))) {
        expected("a number");
    }
    if (std::abs(result) > limits::kCoordinate) fail("limit-exceeded", beyond_largest_coordinate(result));
    return result;
}

double Field::length() const {
    const double result = number();
    if (result < 0) expected("a number, 0 or more");
    return result;
}

std::int64_t Field::integer(std::int64_t least, std::int64_t most) const {
    const double result = number();
    if (result != std::floor(result) || result < static_cast<double>(least) || result > static_cast<double>(most)) {
        expected(fmt::format("a whole number from {} to {}", least, most));
    }
    return static_cast<std::int64_t>(result);
}

bool Field::flag() const {
    bool result = false;
    if (value_.get(result) == simdjson::SUCCESS) return result;
    const std::string word = value_.is_string() ? lower_case(text()) : json();
    if (word == "true" || word == "1") return true;
    if (word != "false" && word != "0") expected("true or false");
    return false;
}

std::string_view Field::text() const {
    std::string_view result;
    if (value_.get(result) != simdjson::SUCCESS) expected("text");
    return result;
}

std::string Field::name() const {
    if (value_.is_string()) return std::string(text());
    if (value_.is_int64() || value_.is_uint64()) return json();
    double number = 0;
    if (value_.get(number) != simdjson::SUCCESS || number != std::floor(number) || std::abs(number) > 0x1p53) {
        expected("text or a whole number");
    }
    return std::to_string(static_cast<std::int64_t>(number));
}

std::string Field::json() const {
    return simdjson::minify(value_);
}

template <int D>
Vec<D> Field::unusual_vector() const {
    constexpr std::string_view kAxes = "xyz";
    const std::string_view what = D == 2 ? "[x, y]" : "[x, y, z]";
    Vec<D> result;
    if (value_.is_object()) {
        unsigned seen = 0;
        for (const auto member : object(what)) {
            const std::size_t axis = member.key.size() == 1 ? kAxes.find(lower_case(member.key)) : kAxes.size();
            if (axis >= D || (seen >> axis & 1U) != 0) expected(D == 2 ? "x and y" : "x, y and z");
            seen |= 1U << axis;
            result[static_cast<int>(axis)] = Field(member.value, *this, member.key).number();
        }
        if (seen != (1U << D) - 1) expected(D == 2 ? "x and y" : "x, y and z");
        return result;
    }
    const std::size_t count = list(what).size();
    if (D == 2 && count == 3) expected(R"([x, y] (a 3D scene needs "dimensions": 3))");
    if (count != D) expected(what);
    int axis = 0;
    each_item(what, [&](const Field& item) { result[axis++] = item.number(); });
    return result;
}

template <int D>
std::vector<Vec<D>> Field::vectors(std::size_t least) const {
    const simdjson::dom::array items = list("a list of points");
    std::vector<Vec<D>> points;
    points.reserve(items.size());
    for (const Element item : items) {
        Vec<D> point;
        if (!plain_vector(item, point)) point = Field(item, *this, points.size()).unusual_vector<D>();
        points.push_back(point);
    }
    if (points.size() < least) {
        fail("bad-value", fmt::format("expected at least {}, not {}", counted(least, "point"), points.size()));
    }
    return points;
}

template Vec2 Field::unusual_vector<2>() const;
template Vec3 Field::unusual_vector<3>() const;
template std::vector<Vec2> Field::vectors<2>(std::size_t) const;
template std::vector<Vec3> Field::vectors<3>(std::size_t) const;

simdjson::dom::array Field::list(std::string_view what) const {
    simdjson::dom::array items;
    if (value_.get(items) != simdjson::SUCCESS) expected(what);
    return items;
}

simdjson::dom::object Field::object(std::string_view what) const {
    simdjson::dom::object members;
    if (value_.get(members) != simdjson::SUCCESS) expected(what);
    return members;
}

// The text from this field on. `lists` counts the lists above it.
TextSpan Field::start(std::size_t& lists) const {
    if (parent_ == nullptr) return origin_->json;
    JsonCursor cursor(parent_->start(lists));
    cursor.peek();
    if (index_ == std::string::npos) {
        cursor.each_member(
            [&](TextSpan name) { return unquote_json(name.text) != key_ && !cursor.take_value().text.empty(); });
        cursor.peek();
        return cursor.rest();
    }
    origin_->bookmarks.resize(std::max(origin_->bookmarks.size(), ++lists));
    FieldOrigin::Bookmark& mark = origin_->bookmarks[lists - 1];
    const char* list = cursor.rest().text.data();
    cursor.take('[');
    if (mark.list != list || mark.index > index_) mark = {list, 0, cursor.rest()};
    for (cursor = JsonCursor(mark.item); mark.index < index_; ++mark.index) {
        cursor.take_value();
        cursor.take(',');
    }
    cursor.peek();
    return mark.item = cursor.rest();
}

TextSpan Field::source() const {
    std::size_t lists = 0;
    return JsonCursor(start(lists)).take_value();
}

std::string Field::path() const {
    const std::string above = parent_ == nullptr ? std::string() : parent_->path();
    if (index_ != std::string::npos) return fmt::format("{}[{}]", above, index_);
    return fmt::format("{}{}{}", above, above.empty() ? "" : ".", key_);
}

SourceLocation Field::place() const {
    std::size_t lists = 0;
    return {origin_->file, start(lists).line, std::string(origin_->shape), path()};
}

void Field::fail(std::string code, std::string message) const {
    place().fail(std::move(code), std::move(message));
}

void Field::expected(std::string_view what) const {
    fail("bad-value", fmt::format("expected {}, not {}", what, excerpt(json())));
}

}  // namespace collide
