#include "readers/godot/animation/track.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "geometry/tolerance.hpp"

namespace collide::godot {
namespace {

// The key before, the two that the time is between, and the key after; with their times from the second.
struct Span {
    std::array<const Value*, 4> values{};
    std::array<double, 4> times{};
    double weight = 0;
};

double eased(double weight, double curve) {
    weight = std::clamp(weight, 0.0, 1.0);
    if (curve == 1) return weight;
    if (curve > 0) return curve < 1 ? 1 - std::pow(1 - weight, 1 / curve) : std::pow(weight, curve);
    if (curve == 0) return 0;
    return weight < 0.5 ? std::pow(2 * weight, -curve) / 2 : 1 - std::pow(2 - 2 * weight, -curve) / 2;
}

double between(double from, double to, double weight) {
    return from + (to - from) * weight;
}

// A Catmull-Rom spline by Barry and Goldman's pyramid. Godot 3 spaces the keys evenly, and Godot 4 by their times.
double spline(const std::array<double, 4>& p, const std::array<double, 4>& times, double weight) {
    const double now = times[2] * weight;
    const auto share = [&](std::size_t from, std::size_t to, double if_none) {
        return times[to] == times[from] ? if_none : (now - times[from]) / (times[to] - times[from]);
    };
    const double middle = between(p[1], p[2], share(1, 2, 0.5));
    return between(between(between(p[0], p[1], share(0, 1, 0)), middle, share(0, 2, 0)),
                   between(middle, between(p[2], p[3], share(2, 3, 1)), share(1, 3, 1)), weight);
}

double blended(std::array<double, 4> p, const Span& span, const Track& track) {
    if (track.angle) {
        const auto near = [](double to, double from) { return from + std::remainder(to - from, 2 * std::numbers::pi); };
        p[0] = near(p[0], p[1]);
        p[2] = near(p[2], p[1]);
        p[3] = near(p[3], p[2]);
    }
    if (!track.cubic) return between(p[1], p[2], span.weight);
    return spline(p, track.version == 3 ? std::array<double, 4>{-1, 0, 1, 2} : span.times, span.weight);
}

// Godot 3 holds a polygon until the next key if that has more or fewer points. Godot 4 repeats the last point.
void blend_numbers(Value& result, const Span& span, Track track) {
    const std::size_t count = std::max(span.values[1]->numbers.size(), span.values[2]->numbers.size());
    if (track.version == 3 && span.values[1]->numbers.size() != span.values[2]->numbers.size()) return;
    const bool is_array = result.text.ends_with("Array");
    const std::size_t stride = result.text.find('3') != std::string::npos ? 3 : 2;
    track.angle = false;
    track.cubic = track.cubic && !(is_array && track.version == 3);
    result.numbers.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        std::array<double, 4> p{};
        for (std::size_t k = 0; k < p.size(); ++k) {
            const std::vector<double>& all = span.values[k]->numbers;
            p[k] = i < all.size() ? all[i] : all.size() < stride ? 0 : all[all.size() - stride + i % stride];
        }
        result.numbers[i] = blended(p, span, track);
    }
}

Value blend(const Span& span, const Track& track) {
    const Value& from = *span.values[1];
    const Value& to = *span.values[2];
    if (span.weight == 0 || from.kind != to.kind || from.text != to.text) return from;
    Value result = from;
    if (from.kind == Value::Kind::number) {
        result.number = blended({span.values[0]->number, from.number, to.number, span.values[3]->number}, span, track);
    } else if (from.kind == Value::Kind::call && from.items.empty() && !from.text.ends_with("Resource")) {
        blend_numbers(result, span, track);
    } else if (track.version == 4 && span.weight >= 0.5) {
        return to;  // a flag or a resource changes half way in Godot 4
    }
    return result;
}

}  // namespace

Track read_track(const Resource& animation, const std::string& stem) {
    Track track{.length = animation["length"].length(1), .version = animation.file->version()};
    track.loop = animation["loop"].flag(false) ? Track::Loop::round
                                               : static_cast<Track::Loop>(animation["loop_mode"].integer(0, 0, 2));
    const std::int64_t interpolation = animation[stem + "interp"].integer(1, 0, 4);
    track.nearest = interpolation == 0;
    track.cubic = interpolation == 2 || interpolation == 4;
    track.angle = interpolation > 2;
    track.wraps = animation[stem + "loop_wrap"].flag(true);
    const Field keys = animation[stem + "keys"];
    const std::int64_t update = keys["update"].integer(0, 0, 3);
    track.captures = update == (track.version == 3 ? 3 : 2);
    track.steps = update != 0 && !track.captures;
    const std::vector<Field> values = keys["values"].items();
    if (values.empty()) return track;
    const std::span<const double> times = keys["times"].numbers(values.size(), "a time for each value");
    const std::span<const double> easings = keys["transitions"].numbers(values.size(), "a transition for each value");
    if (times.empty()) keys.expected("keys with times");
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (times[i] <= track.length * (1 + tolerance::kGodotDigits))
            track.keys.push_back({times[i], easings.empty() ? 1 : easings[i], values[i]});
    }
    std::stable_sort(track.keys.begin(), track.keys.end(), [](const Key& a, const Key& b) { return a.time < b.time; });
    return track;
}

std::optional<std::string> why_not_evaluated(const Track& track) {
    if (track.keys.empty() || track.steps) return std::nullopt;
    if (track.captures && track.keys[0].time > 0) return "it starts from wherever the last animation ended";
    if (track.keys.size() == 1 || track.nearest) return std::nullopt;
    if (track.keys[0].value.value->text.starts_with("Transform")) return "it blends whole transforms";
    if (track.cubic && track.wraps && track.loop == Track::Loop::back_and_forth)
        return "it is cubic and plays back and forth";
    return std::nullopt;
}

std::optional<Value> value_at(const Track& track, double time) {
    const std::vector<Key>& keys = track.keys;
    const auto count = static_cast<std::ptrdiff_t>(keys.size());
    if (count == 0) return std::nullopt;
    if (time > track.length * (1 + tolerance::kGodotDigits) && track.length > 0) {
        time = track.loop == Track::Loop::none    ? track.length
               : track.loop == Track::Loop::round ? std::fmod(time, track.length)
                                                  : std::abs(std::remainder(time, 2 * track.length));
    }
    const auto has_come = [&](const Key& key) { return key.time <= time * (1 + tolerance::kGodotDigits); };
    const std::ptrdiff_t last = std::partition_point(keys.begin(), keys.end(), has_come) - keys.begin() - 1;
    const bool waits = track.steps || (track.version == 3 && track.loop == Track::Loop::none && count > 1);
    if (last < 0 && waits) return std::nullopt;

    // Past either end, the keys go round again or the end one repeats.
    const bool wraps = track.wraps && track.loop == Track::Loop::round;
    const auto key_at = [&](std::ptrdiff_t i) {
        const std::ptrdiff_t within = wraps ? (i + 2 * count) % count : std::clamp<std::ptrdiff_t>(i, 0, count - 1);
        Key key = keys[static_cast<std::size_t>(within)];
        const std::ptrdiff_t laps = wraps ? (i - within) / count : 0;
        key.time += static_cast<double>(laps) * track.length;
        return key;
    };
    const Key from = key_at(last);
    Span span;
    for (std::size_t i = 0; i < span.values.size(); ++i) {
        const Key key = key_at(last - 1 + static_cast<std::ptrdiff_t>(i));
        span.values[i] = key.value.value;
        span.times[i] = key.time - from.time;
    }
    if (!track.steps && !track.nearest && span.times[2] > 0)
        span.weight = eased((time - from.time) / span.times[2], from.easing);
    return blend(span, track);
}

}  // namespace collide::godot
