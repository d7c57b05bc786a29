// 3D pieces as shaded faces, each piece in its own colour, with what is hidden covered.
//
// The faces that look toward the reader are painted from the farthest middle to the nearest. That order is wrong where
// faces differ in size or pieces run through each other, so each face then loses the parts at which an earlier one is
// nearer. Faces in one plane keep their order. Past limits::kFacetPairs the order alone decides. Segments and points
// have no faces, and flat pieces, such as a mesh's triangles, have one colour for each body.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "narrowphase/3d/body.hpp"
#include "render/picture.hpp"
#include "render/views_3d.hpp"

namespace collide {

enum class Colouring : std::uint8_t { by_piece, alike };

// Facet::figure is a place in `bodies`.
std::vector<Facet> facets_of(std::span<const in_3d::Body* const> bodies, const View3& view, Colouring colouring);

inline std::span<const Polytope> pieces_of(const in_3d::Body& body) {
    return body.composite != nullptr ? std::span(body.composite->pieces()) : std::span(&body.piece, 1);
}

}  // namespace collide
