// Every contact in a world.
#pragma once

#include <array>
#include <functional>

#include "world/candidates.hpp"
#include "world/world.hpp"

namespace collide {

struct ContactOptions {
    IndexOptions index;
    double margin = 0;                     // pairs this close are reported as near
    bool measure = true;                   // false: only each contact's kind is needed
    LayerPairs between;                    // WHATs; if there are any, only these pairs are tested
    bool swept = false;                    // move every shape by its motion; see docs/reference/contacts.md
    bool masks = false;                    // test only the pairs that an engine would; see masks.hpp
    std::function<void(double)> progress;  // takes the share of pairs done, from any thread
};

struct ContactStats {
    IndexKind index = IndexKind::automatic;
    std::size_t candidates = 0;
    double broad_ms = 0;
    double narrow_ms = 0;
};

template <int D>
struct Contacts {
    BigArray<Contact<D>> list;            // by a, then b
    std::array<std::size_t, 3> counts{};  // by ContactKind
    ContactStats stats;

    std::size_t count(ContactKind kind) const { return counts[static_cast<std::size_t>(kind)]; }
};

// The result is the same for every index and thread count. Throws Error past limits::kCandidatePairs.
template <int D>
Contacts<D> find_contacts(const World<D>& world, const ContactOptions& options = {});

// The contact between two shapes, whatever their layers and spaces, with the normal from `a` to `b`.
template <int D>
std::optional<Contact<D>> contact_between(const World<D>& world, std::uint32_t a, std::uint32_t b, double margin = 0);

}  // namespace collide
