// A borrowed callable: lets a .cpp file take a lambda without allocating or being a template.
#pragma once

#include <concepts>
#include <memory>
#include <type_traits>
#include <utility>

namespace collide {

template <class Signature>
class FunctionRef;

template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
public:
    template <class Callable, class = std::enable_if_t<!std::is_same_v<Callable, FunctionRef> &&
                                                       std::is_invocable_v<const Callable&, Args...>>>
    FunctionRef(const Callable& callable)
        : callable_(std::addressof(callable)), call_([](const void* target, Args... args) -> Result {
              return (*static_cast<const Callable*>(target))(std::forward<Args>(args)...);
          }) {}

    Result operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

private:
    const void* callable_;
    Result (*call_)(const void*, Args...);
};

// Builds a std::visit visitor from lambdas.
template <class... Lambdas>
struct Overloaded : Lambdas... {
    using Lambdas::operator()...;
};
template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

}  // namespace collide
