#include "render/svg/svg_path.hpp"

#include <fmt/core.h>

namespace collide {

std::string svg_number(double value, int decimals) {
    std::string text = fmt::format("{:.{}f}", value, decimals);
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text == "-0" ? "0" : text;
}

SvgPath& SvgPath::step(char command, Vec2 to) {
    data_ += command;
    data_ += svg_number(to.x, decimals_);
    data_ += ' ';
    data_ += svg_number(to.y, decimals_);
    return *this;
}

SvgPath& SvgPath::close() {
    data_ += 'Z';
    return *this;
}

void SvgPath::arc(Vec2 to, double radius, bool clockwise) {
    data_ += fmt::format("A{0} {0} 0 0 {1}", svg_number(radius, decimals_), clockwise ? 1 : 0);
    step(' ', to);
}

SvgPath& SvgPath::circle(Vec2 centre, double radius) {
    add_rounded({{centre}, radius}, {.box = {{0, 0}, {0, 0}}});
    return *this;
}

// A half turn goes by its middle, since rounding its ends would otherwise shift its centre visibly.
void SvgPath::add_rounded(const Contour& contour, const PanelPlace& place) {
    const Ring& points = contour.points;
    const auto at = [&](Vec2 point, Vec2 normal) { return place.to_sheet(point + normal * contour.radius); };
    const auto turn_to = [&](Vec2 point, Vec2 normal) {
        arc(at(point, normal), contour.radius * place.scale.x, place.scale.y > 0);
    };
    if (points.size() == 1) {
        move(at(points[0], {1, 0}));
        for (const Vec2 normal : {Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}, Vec2{1, 0}}) turn_to(points[0], normal);
    }
    for (std::size_t i = 0; points.size() > 1 && i < points.size(); ++i) {
        const Vec2 arriving = normalized(points[i] - points[previous_index(i, points.size())]);
        step(i == 0 ? 'M' : 'L', at(points[i], right_of(arriving)));
        if (points.size() == 2) turn_to(points[i], arriving);
        turn_to(points[i], right_of(normalized(points[next_index(i, points.size())] - points[i])));
    }
    close();
}

void SvgPath::add(const Contour& contour, const PanelPlace& place) {
    if (contour.radius > 0) return add_rounded(contour, place);
    for (std::size_t i = 0; i < contour.points.size(); ++i) step(i == 0 ? 'M' : 'L', place.to_sheet(contour.points[i]));
    if (contour.has_area()) close();
}

void SvgPath::add(const Bounds2& bounds, const PanelPlace& place) {
    add(Contour{{bounds.min, {bounds.max.x, bounds.min.y}, bounds.max, {bounds.min.x, bounds.max.y}}}, place);
}

std::string SvgPath::element(std::string_view attributes) const {
    if (data_.empty()) return {};
    return fmt::format(R"(<path{}{} d="{}"/>)", attributes.empty() ? "" : " ", attributes, data_);
}

}  // namespace collide
