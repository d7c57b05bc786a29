#include "render/svg/svg_labels.hpp"

#include <fmt/core.h>

#include "render/svg/svg_path.hpp"
#include "support/text.hpp"
#include "writers/xml_text.hpp"

namespace collide {
namespace {

constexpr double kLetterWidth = 0.6;  // of the font size
constexpr std::string_view kLabelInk = "#1e293b";

// Whether `test` holds for each square of this size that `box` meets.
template <class Test>
bool all_squares(const Bounds2& box, double size, const Test& test) {
    const auto number = [&](double at) { return static_cast<std::int64_t>(std::floor(at / size)); };
    for (std::int64_t y = number(box.min.y); y <= number(box.max.y); ++y) {
        for (std::int64_t x = number(box.min.x); x <= number(box.max.x); ++x) {
            if (!test(std::pair(x, y))) return false;
        }
    }
    return true;
}

}  // namespace

double text_width(std::string_view text, double font_size) {
    return static_cast<double>(display_width(printable(text))) * font_size * kLetterWidth;
}

std::string shortened(std::string_view text, double font_size, double width) {
    return clipped_text(text, static_cast<std::size_t>(std::max(width, 0.0) / (font_size * kLetterWidth)));
}

Vec2 SvgLabels::half_size(std::string_view text) const {
    return {std::min(text_width(text, font_size_), panel_.size().x) / 2, font_size_ * 0.4};
}

void SvgLabels::add_name(std::string_view text, const Bounds2& subject, LabelSpot inside) {
    const bool fits = half_size(text).x * 2 <= subject.size().x && inside.room >= font_size_ * 0.6 &&
                      (subject.size().x > subject.size().y || inside.room >= half_size(text).x);
    if (fits && add_if_free(text, inside.at, kLabelInk)) return;
    if (!add_beside(text, subject, kLabelInk)) add(text, inside.at, kLabelInk);
}

void SvgLabels::add_note(std::string_view text, Vec2 point, std::string_view colour) {
    add_beside(text, grown(Bounds2{point, point}, font_size_ / 2), colour);
}

void SvgLabels::add_caption(std::string_view text, Vec2 point, std::string_view colour) {
    if (add_beside(text, grown(Bounds2{point, point}, font_size_ / 2), colour)) return;
    const Vec2 half = half_size(text);
    add(text, highest(panel_.min + half, lowest(point - Vec2{0, font_size_ * 1.25}, panel_.max - half)), colour);
}

bool SvgLabels::add_beside(std::string_view text, const Bounds2& subject, std::string_view colour) {
    const Vec2 reach = subject.size() / 2 + half_size(text) + Vec2::all(font_size_ * 0.35);
    for (const Vec2 side : {Vec2{0, -1}, {1, 0}, {-1, 0}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}) {
        if (add_if_free(text, subject.centre() + scaled(side, reach), colour)) return true;
    }
    return false;
}

bool SvgLabels::add_if_free(std::string_view text, Vec2 centre, std::string_view colour) {
    const Bounds2 box{centre - half_size(text), centre + half_size(text)};
    if (!contains(panel_, box) || !is_free(box)) return false;
    add(text, centre, colour);
    return true;
}

void SvgLabels::add(std::string_view text, Vec2 centre, std::string_view colour) {
    take({centre - half_size(text), centre + half_size(text)});
    const std::string rest = fmt::format(R"(x="{}" y="{}">{}</text>)", svg_number(centre.x, decimals_),
                                         svg_number(centre.y + font_size_ * 0.35, decimals_), xml_escaped(text));
    halos_ += fmt::format("<text {}\n", rest);
    texts_ += fmt::format("<text fill=\"{}\" {}\n", colour, rest);
}

void SvgLabels::take(const Bounds2& box) {
    all_squares(box, font_size_ / 2, [&](auto square) {
        taken_.insert(square);
        return true;
    });
}

bool SvgLabels::is_free(const Bounds2& box) const {
    return all_squares(box, font_size_ / 2, [&](auto square) { return !taken_.contains(square); });
}

// The halo is a second copy because not every renderer knows `paint-order`.
std::string SvgLabels::elements() const {
    if (texts_.empty()) return {};
    return fmt::format(
        "<g font-size=\"{}\" text-anchor=\"middle\">\n"
        "<g stroke=\"#fff\" stroke-width=\"{}\" opacity=\".75\" fill=\"#fff\" aria-hidden=\"true\">\n{}</g>\n"
        "<g class=\"labels\">\n{}</g>\n</g>\n",
        svg_number(font_size_, decimals_), svg_number(font_size_ / 4, decimals_), halos_, texts_);
}

}  // namespace collide
