#include "readers/plain_shapes.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>

#include "scene/limits.hpp"

namespace collide {
namespace {

constexpr std::array<std::uint32_t, 9> kPowersOfTen = {1,       10,        100,        1000,       10'000,
                                                       100'000, 1'000'000, 10'000'000, 100'000'000};

struct Digits {
    std::uint64_t value;
    unsigned count;
};

// Up to eight digits at once, without a branch: their lengths vary too much for one to be predicted.
[[gnu::always_inline]] inline Digits leading_digits(const char* text) {
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    std::uint64_t word = 0;
    std::memcpy(&word, text, sizeof word);
    word ^= '0' * kEachByte;
    const std::uint64_t above_nine = (word | (word + (0x80 - 10) * kEachByte)) & (0x80 * kEachByte);
    const auto count = static_cast<unsigned>(std::countr_zero(above_nine)) / 8;
    // Shifting brings in leading zeros; then neighbours are joined into pairs, fours and eight.
    word <<= (64 - 8 * count) % 64;
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
    return {(word * 10'000 + (word >> 32)) & 0xFFFFFFFF, count};
}

// Each `take` skips white space first. None passes a closing brace, so the object's own end stops them all.
struct PlainText {
    const char* at;

    void skip_space() {
        while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') ++at;
    }

    [[gnu::always_inline]] bool take(char wanted) {
        if (*at != wanted) skip_space();
        if (*at != wanted) return false;
        ++at;
        return true;
    }

    template <std::size_t N>
    [[gnu::always_inline]] bool take_word(const char (&word)[N]) {
        static_assert(N <= PlainShapeReader::kOverrun);
        if (std::memcmp(at, word, N - 1) != 0) return false;
        at += N - 1;
        return true;
    }

    // ASCII without escapes, and not empty.
    bool take_text(std::string_view& text) {
        if (!take('"')) return false;
        const char* begin = at;
        while (*at >= ' ' && *at <= '~' && *at != '"' && *at != '\\') ++at;
        text = {begin, static_cast<std::size_t>(at - begin)};
        return *at++ == '"' && !text.empty();
    }

    // Without an exponent. Fifteen digits and a power of ten are both exact, so their quotient is rounded correctly.
    [[gnu::always_inline]] bool take_number(double& value) {
        if (*at <= ' ') skip_space();
        const char* begin = at;
        const bool negative = *at == '-';
        at += static_cast<int>(negative);
        const Digits whole = leading_digits(at);
        if (whole.count == 0 || ((whole.count > 1) & (*at == '0')) != 0) return false;
        at += whole.count;
        Digits fraction{0, 0};
        if (*at == '.') {
            fraction = leading_digits(at + 1);
            if (fraction.count == 0) return false;
            at += 1 + fraction.count;
        }
        if (whole.count == 8 || fraction.count == 8) return take_long_number(begin, value);
        const auto digits = static_cast<std::int64_t>(whole.value * kPowersOfTen[fraction.count] + fraction.value);
        value = static_cast<double>(digits * (1 - 2 * static_cast<int>(negative))) / kPowersOfTen[fraction.count];
        return true;
    }

    bool take_long_number(const char* begin, double& value) {
        at = begin + 1;
        while ((*at >= '0' && *at <= '9') || *at == '.') ++at;
        const auto [end, failure] = std::from_chars(begin, at, value);
        return failure == std::errc() && end == at && at[-1] != '.' && std::abs(value) <= limits::kCoordinate;
    }

    [[gnu::always_inline]] bool take_vector(Vec2& vector) {
        return take('[') && take_number(vector.x) && take(',') && take_number(vector.y) && take(']');
    }

    bool take_points(Ring& points) {
        points.clear();
        if (!take('[')) return false;
        do {
            Vec2 point;
            if (!take_vector(point)) return false;
            points.push_back(point);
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

    bool take_one(PlainText& text, Ring& points) {
        const auto first = [&](Key key) {
            const bool repeated = (seen & key) != 0;
            seen |= key;
            return !repeated && text.take(':');
        };
        if (!text.take('"')) return false;
        if (text.take_word("id\"")) return first(kId) && text.take_text(id);
        if (text.take_word("type\"")) return first(kType) && text.take_text(type);
        if (text.take_word("position\"")) return first(kPosition) && text.take_vector(placement.position);
        if (text.take_word("rotation\"")) return first(kRotation) && text.take_number(placement.rotation);
        if (text.take_word("size\"")) return first(kSize) && text.take_vector(size) && size.x >= 0 && size.y >= 0;
        if (text.take_word("radius\"")) return first(kRadius) && text.take_number(radius) && radius >= 0;
        if (text.take_word("points\"")) return first(kPoints) && text.take_points(points) && points.size() >= 3;
        return text.take_word("layer\"") && first(kLayer) && text.take_text(layer);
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

bool PlainShapeReader::read(const char* json, Shape& shape) {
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
    if (!members.layer.empty()) shape.shared_traits = traits_of(members.layer);
    return true;
}

const std::shared_ptr<const Traits>& PlainShapeReader::traits_of(std::string_view layer) {
    constexpr std::size_t kRemembered = 32;
    for (const std::shared_ptr<const Traits>& traits : layers_) {
        if (traits->layer == layer) return traits;
    }
    if (layers_.size() == kRemembered) layers_.pop_back();
    return layers_.emplace_back(std::make_shared<const Traits>(Traits{std::string(layer)}));
}

}  // namespace collide
