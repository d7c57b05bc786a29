// Text on a panel, each piece put where it covers no earlier one if there is such a place.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "render/picture.hpp"

namespace collide {

// About how many pixels `text` takes.
double text_width(std::string_view text, double font_size);

// `text`, cut short with an ellipsis if it is wider than `width`.
std::string shortened(std::string_view text, double font_size, double width);

// All lengths are in pixels.
class SvgLabels {
public:
    SvgLabels(const Bounds2& panel, double font_size, int decimals)
        : panel_(panel), font_size_(font_size), decimals_(decimals) {}

    // Keeps text off this spot.
    void avoid(Vec2 point) { take({point, point}); }

    // At `inside` if it fits within `subject`, else beside that. Where every place is taken it is added all the same.
    void add_name(std::string_view text, const Bounds2& subject, LabelSpot inside);

    // Beside `point`, or not at all.
    void add_note(std::string_view text, Vec2 point, std::string_view colour);

    // Beside `point`, or failing that above it and within the panel.
    void add_caption(std::string_view text, Vec2 point, std::string_view colour);

    std::string elements() const;

private:
    Vec2 half_size(std::string_view text) const;
    bool add_beside(std::string_view text, const Bounds2& subject, std::string_view colour);
    bool add_if_free(std::string_view text, Vec2 centre, std::string_view colour);
    void add(std::string_view text, Vec2 centre, std::string_view colour);
    void take(const Bounds2& box);
    bool is_free(const Bounds2& box) const;

    Bounds2 panel_;
    double font_size_;
    int decimals_;
    std::set<std::pair<std::int64_t, std::int64_t>> taken_;  // squares half a letter high
    std::string halos_;
    std::string texts_;
};

}  // namespace collide
