#include "readers/native/plain_shapes.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <utility>

#include "scene/limits.hpp"

namespace collide {
namespace {

constexpr std::array<std::uint32_t, 9> kPowersOfTen = {1,       10,        100,        1000,       10'000,
                                                       100'000, 1'000'000, 10'000'000, 100'000'000};

constexpr std::uint64_t kEachByte = 0x0101010101010101;
constexpr std::uint64_t kTopBits = 0x80 * kEachByte;

// Text is read eight bytes at a time and without a branch: lengths vary too much for one to be predicted.
std::uint64_t word_at(const char* text) {
    std::uint64_t word = 0;
    std::memcpy(&word, text, sizeof word);
    return word;
}

// How many bytes come before the first whose top bit is set in `marks`.
unsigned bytes_before(std::uint64_t marks) {
    return static_cast<unsigned>(std::countr_zero(marks & kTopBits)) / 8;
}

unsigned count_digits(std::uint64_t word) {
    word ^= '0' * kEachByte;
    return bytes_before(word | (word + (0x80 - 10) * kEachByte));
}

// Shifting brings in leading zeros; then neighbours are joined into pairs, fours and eight.
std::int64_t value_of_digits(std::uint64_t word, unsigned count) {
    word = (word & (0x0F * kEachByte)) << (64 - 8 * count);
    word = (word * (1 + (10U << 8)) >> 8) & 0x00FF00FF00FF00FF;
    word = (word * (1 + (100U << 16)) >> 16) & 0x0000FFFF0000FFFF;
    return static_cast<std::int64_t>(word * (1 + (10'000ULL << 32)) >> 32);
}

// Of ASCII from the space on, but for quotes and backslashes.
unsigned count_plain_characters(std::uint64_t word) {
    return bytes_before(word | (word - ' ' * kEachByte) | ((word ^ ('"' * kEachByte)) - kEachByte) |
                        ((word ^ ('\\' * kEachByte)) - kEachByte));
}

struct PlainNumber {
    const char* end;  // null if it is not plain
    double value;
};

// Fifteen digits and a power of ten are both exact, so their quotient is rounded correctly.
[[gnu::noinline]] PlainNumber read_long_number(const char* begin) {
    const char* whole = begin + static_cast<int>(*begin == '-');
    const unsigned before = count_digits(word_at(whole));
    const char* fraction = whole + before + 1;
    if (before < 8 && fraction[-1] == '.') {
        if (const unsigned after = count_digits(word_at(fraction)); after > 0 && after < 8) {
            const std::int64_t digits = value_of_digits(word_at(whole), before) * kPowersOfTen[after] +
                                        value_of_digits(word_at(fraction), after);
            return {fraction + after, static_cast<double>(whole == begin ? digits : -digits) / kPowersOfTen[after]};
        }
    }
    const char* at = whole;
    while ((*at >= '0' && *at <= '9') || *at == '.') ++at;
    double value = 0;
    const auto [end, failure] = std::from_chars(begin, at, value);
    const bool plain = failure == std::errc() && end == at && at[-1] != '.' && std::abs(value) <= limits::kCoordinate;
    return {plain ? at : nullptr, value};
}

// Each `take` skips white space first. None passes a closing brace, so the object's own end stops them all.
struct PlainText {
    const char* at;

    void skip_space() {
        while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') ++at;
    }

    bool take(char wanted) {
        if (*at != wanted) [[unlikely]] {
            skip_space();
            if (*at != wanted) return false;
        }
        ++at;
        return true;
    }

    template <std::size_t N>
    bool take_word(const char (&word)[N]) {
        static_assert(N <= PlainShapeReader::kOverrun);
        if (std::memcmp(at, word, N - 1) != 0) return false;
        at += N - 1;
        return true;
    }

    // ASCII without escapes, and not empty.
    bool take_text(std::string_view& text) {
        if (!take('"')) return false;
        const char* begin = at;
        for (unsigned count = 8; count == 8; at += count) count = count_plain_characters(word_at(at));
        text = {begin, static_cast<std::size_t>(at - begin)};
        return *at++ == '"' && !text.empty();
    }

    // Without an exponent. With the point taken out, the digits of most numbers fit in one word.
    bool take_number(double& value) {
        if (*at <= ' ') skip_space();
        const char* begin = at;
        const auto negative = static_cast<int>(*at == '-');
        at += negative;
        std::uint64_t word = word_at(at);
        const unsigned whole = count_digits(word);
        if (whole == 0 || ((whole > 1) & (*at == '0')) != 0) return false;
        unsigned count = whole;
        if (whole < 8 && at[whole] == '.') {
            const std::uint64_t after_point = ~std::uint64_t{0} << (8 * whole);
            word ^= (word ^ word_at(++at)) & after_point;
            count = count_digits(word);
            if (count == whole) return false;
        }
        if (count == 8) [[unlikely]] {
            const PlainNumber number = read_long_number(begin);
            value = number.value;
            at = number.end;
            return at != nullptr;
        }
        at += count;
        value =
            static_cast<double>((value_of_digits(word, count) ^ -negative) + negative) / kPowersOfTen[count - whole];
        return true;
    }

    bool take_vector(Vec2& vector) {
        return take('[') && take_number(vector.x) && take(',') && take_number(vector.y) && take(']');
    }

    bool take_points(Ring& points) {
        points.clear();
        if (!take('[')) return false;
        do {
            if (!take_vector(points.emplace_back())) return false;
        } while (take(','));
        return take(']');
    }
};

struct PlainMembers {
    enum Key : unsigned {
        kId = 1,
        kType = 2,
        kLayer = 4,
        kPosition = 8,
        kRotation = 16,
        kRadius = 32,
        kSize = 64,
        kPoints = 128
    };

    unsigned seen = 0;
    std::string_view id;
    std::string_view type;
    std::string_view layer;
    Placement placement;
    double radius = 0;
    Vec2 size;

    bool is_first(Key key, PlainText& text) { return (std::exchange(seen, seen | key) & key) == 0 && text.take(':'); }

    bool take_one(PlainText& text, Ring& points) {
        if (!text.take('"')) return false;
        if (text.take_word("id\"")) return is_first(kId, text) && text.take_text(id);
        if (text.take_word("type\"")) return is_first(kType, text) && text.take_text(type);
        if (text.take_word("position\"")) return is_first(kPosition, text) && text.take_vector(placement.position);
        if (text.take_word("rotation\"")) return is_first(kRotation, text) && text.take_number(placement.rotation);
        if (text.take_word("size\""))
            return is_first(kSize, text) && text.take_vector(size) && size.x >= 0 && size.y >= 0;
        if (text.take_word("radius\"")) return is_first(kRadius, text) && text.take_number(radius) && radius >= 0;
        if (text.take_word("points\""))
            return is_first(kPoints, text) && text.take_points(points) && points.size() >= 3;
        return text.take_word("layer\"") && is_first(kLayer, text) && text.take_text(layer);
    }

    bool store_geometry(const Ring& points, Geometry& geometry) const {
        const unsigned own = seen & (kRadius | kSize | kPoints);
        if (own == kRadius && type == "circle") {
            geometry.emplace<Circle>().radius = radius;
        } else if (own == kSize && type == "rect") {
            geometry.emplace<Rect>().size = size;
        } else if (own == kSize && type == "box") {
            geometry.emplace<Box>().size = size;
        } else if (own == kPoints && type == "polygon") {
            geometry.emplace<Polygon>().points = points;
        } else {
            return false;
        }
        return true;
    }
};

}  // namespace

// Inlining every step lets the place in the text stay in a register.
[[gnu::flatten]] bool PlainShapeReader::read(const char* json, Shape& shape) {
    PlainText text{json};
    PlainMembers members;
    if (std::endian::native != std::endian::little || !text.take('{')) return false;
    do {
        if (!members.take_one(text, points_)) return false;
    } while (text.take(','));
    if (!text.take('}') || !members.store_geometry(points_, shape.part.geometry)) return false;
    shape.part.placement = members.placement;
    shape.id.clear();
    shape.id.append(members.id);
    if (!members.layer.empty()) shape.shared_attributes = attributes_of(members.layer);
    return true;
}

[[gnu::noinline]] const std::shared_ptr<const ShapeAttributes>& PlainShapeReader::attributes_of(
    std::string_view layer) {
    constexpr std::size_t kRemembered = 32;
    for (const std::shared_ptr<const ShapeAttributes>& attributes : layers_) {
        if (attributes->layer == layer) return attributes;
    }
    if (layers_.size() == kRemembered) layers_.pop_back();
    return layers_.emplace_back(std::make_shared<const ShapeAttributes>(ShapeAttributes{std::string(layer)}));
}

}  // namespace collide
