#include "writers/reports/code_help.hpp"

#include <span>
#include <utility>

#include <fmt/core.h>

namespace collide {
namespace {

struct HelpRow {
    std::string_view code;
    std::string_view title;
    std::string_view description;
    std::string_view advice = "Undo the edit if it is not meant.";
};

constexpr HelpRow kRuleHelp[] = {
    {"no-overlap", "Shapes overlap", "Two shapes that the suite wants apart overlap by more than the allowed depth.",
     "Move one of them by the depth that the message gives."},
    {"no-contact", "Shapes meet", "Two shapes that the suite wants apart touch or overlap.",
     "Leave a gap between them."},
    {"clearance", "Shapes are too close", "Two shapes are nearer to each other than the rule's distance.",
     "Move them apart."},
    {"must-touch", "A shape touches nothing", "A shape meets none of those that it should rest on or join.",
     "Move it against one of them."},
    {"must-overlap", "A shape overlaps nothing", "A shape overlaps none of those that it should, or by too little.",
     "Move or enlarge it."},
    {"inside", "A shape sticks out", "Part of a shape is outside those that should hold it.",
     "Move or shrink it, or enlarge what holds it."},
    {"no-tunnelling", "A shape passes through another",
     "A moving shape crosses another within one step, and overlaps it at neither end.",
     "Thicken the obstacle, or shorten the step."},
    {"exists", "Too few or too many shapes", "The number of shapes that the rule selects is out of its range.",
     "Add or remove shapes, or look for a mistyped layer, class or name."},
    {"size", "A shape has the wrong size", "A shape's bounding box or area is out of the rule's range.", "Resize it."},
    {"max-pieces", "Too many convex pieces", "Baking gives more convex pieces than the rule allows.",
     "Simplify the outline, or raise the limit."},
    {"max-vertices", "Too many vertices", "An outline or a piece has more corners than the rule allows.",
     "Simplify the outline, or raise the limit."},
    {"fits-sprite", "A hitbox does not fit its sprite",
     "A hitbox and the opaque pixels of its picture differ by more than the rule allows.",
     "Redraw the hitbox for this frame."},
    {"fits-mesh", "A collider does not fit its mesh",
     "A collider and the mesh that it stands for are further apart than the rule allows.",
     "Reshape the collider, or bake it again."},
    {"reachable", "A shape cannot be reached",
     "The body cannot slide from its start to a shape without overlapping a blocker.",
     "Open or widen a way to it, or move it."},
    {"enclosed", "The level leaks", "The body can slide from its start to the outside of the blockers.",
     "Close the gap at the place that the message gives."},
};

constexpr HelpRow kLintHelp[] = {
    {"self-crossing", "A polygon crosses itself",
     "Two edges of a polygon cross, so engines disagree on what is inside it.", "Move a vertex, or split the polygon."},
    {"zero-area", "A shape has no area", "A polygon, rect, box or ellipse has collapsed to a line or a point.",
     "Give it a size, or delete it."},
    {"empty-shape", "A shape is empty", "A tilemap or a compound has nothing in it, so it meets nothing.",
     "Fill it, or delete it."},
    {"sliver", "A sliver", "An area is so long and thin that an engine may drop it.", "Thicken it, or delete it."},
    {"duplicate", "A shape is a copy", "A shape fills the same space as an earlier one like it.", "Delete the copy."},
    {"buried", "A shape is buried", "A shape lies wholly inside others like it, so it adds nothing.",
     "Delete it, or move it to where it was meant to be."},
    {"hairline-gap", "A hairline gap", "Two solids face each other across a gap so narrow that it is probably a slip.",
     "Snap their edges together."},
    {"tiny-step", "A tiny step", "A surface that runs across two solids jumps by a little, which snags a sliding body.",
     "Line up their edges."},
    {"target-rejects", "The engine cannot hold a shape", "Baking for the target engine would leave this shape out.",
     "Enlarge or simplify it, or check the pixels per meter."},
    {"open-mesh", "A mesh is open", "Some edges have a face on one side only, so the mesh is hollow.",
     "Fill its holes."},
    {"non-manifold", "A mesh is not manifold", "Some edges are shared by more than two faces.",
     "Delete the inner faces, or split the mesh."},
    {"flipped-face", "A face is flipped", "Neighbouring faces disagree on which side is out.",
     "Recalculate the normals."},
    {"degenerate-face", "A face has no area", "Some faces have collapsed to a line or a point.",
     "Merge their vertices."},
    {"zero-volume", "A shape has no volume", "A box, hull, sphere or capsule is flat.",
     "Give it a thickness, or delete it."},
    {"uneven-scale", "A round shape is scaled unevenly",
     "Godot does not support a round shape that is stretched more one way than another.",
     "Reset the scale, and resize the shape itself."},
    {"inert-shape", "A shape node does nothing",
     "A Godot shape node has no shape, too few points, or no body or area right above it.",
     "Give it a shape and a parent body, or delete it."},
    {"blind-area", "An area detects nothing",
     "A monitoring area's mask meets no layer that anything in the project is on.",
     "Correct its mask, or the layer of what it should detect."},
};

constexpr HelpRow kChangeHelp[] = {
    {"shape-appeared", "A shape appeared", "The new version has a shape that the old one lacks."},
    {"shape-vanished", "A shape vanished", "The old version has a shape that the new one lacks."},
    {"shape-moved", "A shape moved", "A shape has the same form in another place."},
    {"shape-grew", "A shape grew", "A shape reaches outside its old version."},
    {"shape-shrank", "A shape shrank", "A shape no longer covers all of its old version."},
    {"shape-changed", "A shape changed", "A shape gained some space and lost some."},
    {"shape-renamed", "A shape was renamed", "The same geometry has another id."},
    {"layer-changed", "A shape changed layer",
     "A shape is on another layer, so other rules and masks may apply to it."},
    {"space-changed", "A shape changed space", "A shape is in another space or frame, so it meets other shapes."},
    {"physics-changed", "A shape's physics changed",
     "A property that engines act on differs, such as a mask, friction or being a sensor."},
    {"role-changed", "A shape changed role", "A collider became a marker, or the reverse."},
    {"motion-changed", "A shape's motion changed", "A shape moves by another amount in a step."},
    {"dimensions-changed", "The dimensions changed", "A scene went from 2D to 3D, or the reverse."},
    {"contact-appeared", "Shapes began to meet", "Two shapes touch or overlap in the new version only."},
    {"contact-vanished", "Shapes ceased to meet", "Two shapes touch or overlap in the old version only."},
    {"contact-changed", "A contact changed", "Two shapes meet in another way, or overlap by another depth."},
};

constexpr HelpRow kSuiteHelp[] = {
    {"nothing-tested", "Nothing was tested",
     "A glob, a selector or a rule matched nothing, so a pass would have meant nothing.",
     "Correct the name, or set allow_empty if there may be nothing."},
    {"stale-exception", "An exception is stale", "A known exception in the suite excuses nothing any more.",
     "Remove it from the suite."},
    {"snapshot-missing", "A snapshot is missing", "An asset has no snapshot, or one that lacks what the test compares.",
     "Run collide test --update, and commit the snapshot."},
    {"snapshot-orphaned", "A snapshot is orphaned", "A snapshot's asset is gone, or no test covers it.",
     "Restore the asset, or run collide test --update to remove the snapshot."},
    {"snapshot-written", "A snapshot was written", "An update stored an asset's geometry.", "Commit the snapshot."},
    {"snapshot-removed", "A snapshot was removed", "An update removed a snapshot that has no asset.",
     "Commit the removal."},
};

}  // namespace

CodeHelp help_for(std::string_view code) {
    const std::pair<std::span<const HelpRow>, std::string_view> families[] = {
        {kRuleHelp, " If it is meant, add an exception to the rule. See suites.md in collide's manual."},
        {kLintHelp, " If it is meant, use --ignore, or an exception in the suite. See lint.md in collide's manual."},
        {kChangeHelp, " To accept it in a suite, run collide test --update and commit the snapshots."},
        {kSuiteHelp, ""},
    };
    for (const auto& [rows, more] : families) {
        for (const HelpRow& row : rows) {
            if (row.code == code)
                return {std::string(row.title), std::string(row.description), fmt::format("{}{}", row.advice, more)};
        }
    }
    return {fmt::format("A file could not be checked: {}", code),
            "An error kept a file or the suite from being read or checked, so nothing is known of its geometry.",
            fmt::format("Correct what the message names. diagnostics.md in collide's manual explains {}.", code)};
}

}  // namespace collide
