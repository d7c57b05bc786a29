#include "readers/stand_in.hpp"

#include <memory>
#include <utility>
#include <variant>

namespace collide {
namespace {

// The deleter's type is a mark that no input can imitate, and that every copy of the shape keeps.
struct StandInDeleter {
    StandIn stand_in;

    void operator()(const Prototype* prototype) const { std::default_delete<const Prototype>()(prototype); }
};

}  // namespace

Part stand_in_part(StandIn stand_in) {
    auto prototype = std::make_unique<const Prototype>(Prototype{{}, {Point{}}});
    return {Instance{std::shared_ptr<const Prototype>(prototype.release(), StandInDeleter{std::move(stand_in)})}};
}

const StandIn* stand_in_of(const Part& part) {
    const auto* instance = std::get_if<Instance>(&part.geometry);
    const auto* deleter = instance != nullptr ? std::get_deleter<StandInDeleter>(instance->of) : nullptr;
    return deleter != nullptr ? &deleter->stand_in : nullptr;
}

}  // namespace collide
