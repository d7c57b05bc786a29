#include "rules/lint/prototypes.hpp"

#include <map>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include <fmt/core.h>

#include "scene/shapes_3d.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Null unless the part's geometry is held by reference.
const void* shared_geometry(const Part& part) {
    if (const auto* instance = std::get_if<Instance>(&part.geometry)) return instance->of.get();
    const auto* ref = std::get_if<Part3Ref>(&part.geometry);
    if (ref == nullptr) return nullptr;
    if (const auto* instance = std::get_if<Instance>(&ref->part3->geometry)) return instance->of.get();
    const auto* mesh = std::get_if<Mesh>(&ref->part3->geometry);
    return mesh == nullptr ? nullptr : mesh->data.get();
}

}  // namespace

void spread_crossings(const Scene& scene, Findings& findings) {
    std::map<std::string, std::string> messages;  // by id
    for (const Finding& finding : findings) {
        if (finding.diagnostic.code == "self-crossing") messages[finding.diagnostic.shape] = finding.diagnostic.message;
    }
    std::map<const void*, std::string> crossed;
    for (std::size_t i = 0; !messages.empty() && i < scene.shapes.size(); ++i) {
        const void* shared = shared_geometry(scene.shapes[i].part);
        if (shared == nullptr) continue;
        if (const auto own = messages.find(scene.shapes[i].id); own != messages.end()) {
            crossed.emplace(shared, own->second);
        } else if (const auto first = crossed.find(shared); first != crossed.end()) {
            findings.push_back(shape_finding(scene, i, "self-crossing", first->second));
        }
    }
}

void fold_instances(const Scene& scene, Findings& findings) {
    if (findings.size() < 2) return;
    std::unordered_map<std::string_view, const Shape*> shapes;
    for (const Shape& shape : scene.shapes) shapes[shape.id] = &shape;
    using PrototypeFault = std::tuple<const void*, std::string_view, std::string, std::string>;
    std::map<PrototypeFault, std::size_t> first;
    Findings kept;
    for (Finding& finding : findings) {
        const Diagnostic& about = finding.diagnostic;
        const auto found = shapes.find(about.shape);
        // Godot's repeats are found by their lines.
        if (found != shapes.end() && finding.other.empty() && found->second->attributes().sources.empty()) {
            const std::string& named = found->second->attributes().prototype;
            const void* shared = named.empty() ? shared_geometry(found->second->part) : nullptr;
            // An engine may refuse one instance for its size and another for its place.
            const PrototypeFault fault{shared, named, about.code, about.code == "target-rejects" ? about.message : ""};
            const std::size_t head =
                shared == nullptr && named.empty() ? kept.size() : first.try_emplace(fault, kept.size()).first->second;
            if (head != kept.size() && kept[head].diagnostic.shape != about.shape) {
                std::vector<std::string>& repeats = kept[head].repeats;
                if (repeats.empty() || repeats.back() != about.shape) repeats.push_back(about.shape);
                continue;
            }
        }
        kept.push_back(std::move(finding));
    }
    for (Finding& finding : kept) {
        if (finding.repeats.empty()) continue;
        finding.diagnostic.message += fmt::format("; the same in {}", counted(finding.repeats.size(), "more instance"));
    }
    findings = std::move(kept);
}

}  // namespace collide
