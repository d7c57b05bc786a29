// SVG path data. Points are moved to the sheet here, in doubles, because renderers work in floats and would garble a
// scene far from the origin.
#pragma once

#include <string>

#include "render/picture_layout.hpp"

namespace collide {

// Without trailing zeros.
std::string svg_number(double value, int decimals = 2);

class SvgPath {
public:
    explicit SvgPath(int decimals) : decimals_(decimals) {}

    // In pixels.
    SvgPath& move(Vec2 to) { return step('M', to); }
    SvgPath& line(Vec2 to) { return step('L', to); }
    SvgPath& close();
    SvgPath& circle(Vec2 centre, double radius);

    // In scene units.
    void add(const Contour& contour, const PanelPlace& place);
    void add(const Bounds2& bounds, const PanelPlace& place);

    // A `path` element with these attributes, or nothing if the path is empty.
    std::string element(std::string_view attributes) const;

private:
    SvgPath& step(char command, Vec2 to);
    void arc(Vec2 to, double radius, bool clockwise);
    void add_rounded(const Contour& contour, const PanelPlace& place);

    int decimals_;
    std::string data_;
};

}  // namespace collide
