// Every contact in a scene, as `collide check` finds them.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "scene.hpp"

namespace collide::api {

struct CheckOptions {
    double margin = 0;                                              // pairs this close are reported as near
    std::vector<std::pair<std::string, std::string>> between = {};  // if given, only these pairs (WHATs)
    bool swept = false;                                             // shapes move by their `motion`
    unsigned threads = 0;                                           // 0: one for each core
    bool masks = false;                                             // only the pairs that the engine would test
};

// <windows.h> defines `near` away. After it, write `nearby`.
#pragma push_macro("near")
#undef near
enum class ContactKind { overlap, touch, near, nearby = near };
#pragma pop_macro("near")

struct Contact {
    std::size_t a = 0;  // indices into the scene; a < b
    std::size_t b = 0;
    ContactKind kind = ContactKind::overlap;
    double depth = 0;     // moving b by normal * depth is the shortest translation that parts them
    double distance = 0;  // of a near pair
    Vector normal;        // from a to b
    std::vector<Vector> points;
    bool exact = true;     // false: the translation parts them but may not be the shortest
    double t = 0;          // swept: when the overlap begins, from 0 to 1
    bool tunnels = false;  // swept: neither the start nor the end shows it
};

struct Report {
    std::vector<Contact> contacts;     // by a, then b
    std::vector<Diagnostic> warnings;  // the scene's, then those about its geometry
};

Report check(const Scene& scene, const CheckOptions& options = {});

}  // namespace collide::api
