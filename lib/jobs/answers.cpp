#include "jobs/answers.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "json/writing.hpp"
#include "support/text.hpp"
#include "world/query/visibility.hpp"

namespace collide {
namespace {

enum class Op : std::uint8_t { point, overlap, fits, ray, sweep, nearest, visible, reach };

// In the order of Op.
constexpr std::array<std::string_view, 8> kOpNames{"point", "overlap", "fits",    "ray",
                                                   "sweep", "nearest", "visible", "reach"};

Op op_of(const JsonValue& op) {
    const std::string_view name = op.text_view();
    for (std::size_t i = 0; i < kOpNames.size(); ++i) {
        if (equal_ignoring_case(name, kOpNames[i])) return static_cast<Op>(i);
    }
    op.fail("bad-value", fmt::format("expected one of {}, not \"{}\"{}", fmt::join(kOpNames, ", "), name,
                                     did_you_mean(name, kOpNames)));
}

// A mistyped key would silently change the answer.
template <class... Keys>
void allow_keys(const JsonValue& question, Keys... keys) {
    question.allow_only(std::array<std::string_view, 4 + sizeof...(Keys)>{"op", keys..., "id", "layers", "space"});
}

void append_ring(const Ring& ring, std::string& out) {
    out += '[';
    for (const Vec2& point : ring) {
        if (&point != ring.data()) out += ',';
        append_vector(out, point, append_measured);
    }
    out += ']';
}

}  // namespace

template <int D>
Answerer<D>::Answerer(const QueryIndex<D>& index, const AnswerOptions& options)
    : index_(index),
      options_(options),
      labels_(index.world().labels),
      querier_(index),
      question_(options.stream),
      shapes_(D, options.base_dir) {}

template <int D>
std::optional<Diagnostic> Answerer<D>::answer(std::string_view question, std::uint32_t line, std::string& out) {
    out += '{';
    std::size_t after_id = out.size();
    std::optional<Diagnostic> failure;
    try {
        warnings_.clear();
        const JsonValue root = question_.parse({question, line});
        question_.name_fields_from(root);
        if (!root.is_object()) root.expected("a JSON object");
        if (member("id").exists()) out.append("\"id\":").append(member("id").json()) += ',';
        after_id = out.size();
        answer_parsed(out);
        for (const Diagnostic& warning : warnings_)
            append_diagnostic(out += &warning == warnings_.data() ? ",\"warnings\":[" : ",", warning);
        if (!warnings_.empty()) out += ']';
    } catch (const Error& error) {
        failure = error.diagnostic();
        if (failure->file.empty()) {
            failure->file = options_.stream;
            failure->line = line;
        }
        warnings_.clear();
        out.resize(after_id);
        append_diagnostic(out += "\"error\":", *failure);
    }
    out += "}\n";
    return failure;
}

template <int D>
void Answerer<D>::answer_parsed(std::string& out) {
    const Op op = op_of(member("op"));
    scope_.space = find_space(labels_, member("space").exists() ? member("space").name() : options_.space);
    scope_.shapes = shapes_named("layers");
    switch (op) {
        case Op::point:
            allow_keys(question_.root(), "at");
            querier_.set_point(vector_at("at"));
            return answer_meeting(false, out);
        case Op::overlap:
        case Op::fits:
            allow_keys(question_.root(), "shape");
            querier_.set_shape(shapes_.read(member("shape")));
            return answer_meeting(op == Op::fits, out);
        case Op::ray: {
            allow_keys(question_.root(), "from", "to");
            const Vec<D> from = vector_at("from");
            querier_.set_point(from);
            return answer_cast(vector_at("to") - from, &from, out);
        }
        case Op::sweep:
            allow_keys(question_.root(), "shape", "by");
            querier_.set_shape(shapes_.read(member("shape")));
            return answer_cast(vector_at("by"), nullptr, out);
        case Op::nearest:
            allow_keys(question_.root(), "shape");
            querier_.set_shape(shapes_.read(member("shape")));
            return answer_nearest(out);
        case Op::visible:
            allow_keys(question_.root(), "from", "blockers", "radius", "view");
            return answer_visible(out);
        case Op::reach: allow_keys(question_.root(), "shape", "blockers", "to"); return answer_reach(out);
    }
}

template <int D>
void Answerer<D>::answer_meeting(bool fits, std::string& out) {
    const std::vector<std::uint32_t>& shapes =
        querier_.meeting(scope_, fits ? ContactKind::overlap : ContactKind::touch);
    out += !fits ? "\"hits\":" : shapes.empty() ? R"("fits":true,"blockers":)" : R"("fits":false,"blockers":)";
    append_ids(shapes, out);
}

template <int D>
void Answerer<D>::answer_cast(Vec<D> by, const Vec<D>* ray_start, std::string& out) {
    const std::optional<CastHit<D>> hit = querier_.cast(scope_, by);
    if (!hit) {
        out += R"("hit":null,"t":1,"point":null,"normal":null)";
        return;
    }
    append_json_string(out += "\"hit\":", labels_.id(hit->shape));
    append_measured(out += ",\"t\":", hit->time);
    append_vector(out += ",\"point\":", ray_start != nullptr ? *ray_start + by * hit->time : hit->point,
                  append_measured);
    append_vector(out += ",\"normal\":", hit->normal, append_measured);
    if (hit->inside) out += ",\"inside\":true";
}

template <int D>
void Answerer<D>::answer_nearest(std::string& out) {
    const std::optional<Nearest<D>> nearest = querier_.nearest(scope_);
    if (!nearest) {
        out += R"("hit":null,"distance":null,"points":null)";
        return;
    }
    append_json_string(out += "\"hit\":", labels_.id(nearest->shape));
    append_measured(out += ",\"distance\":", nearest->distance);
    append_vector(out += ",\"points\":[", nearest->points[0], append_measured);
    append_vector(out += ',', nearest->points[1], append_measured);
    out += ']';
}

template <int D>
void Answerer<D>::answer_visible(std::string& out) {
    if constexpr (D == 2) {
        Sight sight{vector_at("from"), member("blockers").exists() ? shapes_named("blockers") : scope_.shapes};
        if (member("radius").exists()) sight.radius = member("radius").length();
        if (member("view").exists()) sight.view = shapes_.read(member("view"));
        const Seen seen = find_visible(index_, scope_, sight);
        append_ids(seen.shapes, out += "\"visible\":");
        append_ring(seen.area.empty() ? Ring{} : seen.area[0], out += ",\"polygon\":");
        for (std::size_t i = 1; i < seen.area.size(); ++i)
            append_ring(seen.area[i], out += i == 1 ? ",\"more_rings\":[" : ",");
        if (seen.area.size() > 1) out += ']';
    } else {
        member("op").fail("not-in-3d", "a visibility polygon has no meaning in a 3D scene; use a ray");
    }
}

template <int D>
void Answerer<D>::answer_reach(std::string& out) {
    if constexpr (D == 2) {
        ReachQuestion question{shapes_.read(member("shape")), shapes_named("blockers")};
        if (member("to").exists()) question.to = vector_at("to");
        const Reached found = find_reach(index_.world(), scope_, question, *options_.reaches);
        append_ids(found.shapes, out += "\"reached\":");
        out += found.leak ? ",\"enclosed\":false" : ",\"enclosed\":true";
        if (found.leak) {
            append_vector(out += ",\"leak\":", found.leak->opening.centre, append_measured);
            if (found.leak->opening.width > 0) append_measured(out += ",\"leak_width\":", found.leak->opening.width);
        }
        if (found.inside) out += ",\"inside\":true";
        if (found.path) append_ring(*found.path, out += ",\"path\":");
        if (question.to && !found.path) out += ",\"path\":null";
        out += ",\"rings\":[";
        for (const Ring& ring : found.rings) append_ring(ring, out += &ring == found.rings.data() ? "" : ",");
        out += ']';
    } else {
        member("op").fail("not-in-3d", kReachIn3d);
    }
}

template <int D>
ShapeChoice Answerer<D>::shapes_named(std::string_view key) {
    if (!member(key).exists()) return {};
    std::vector<std::string> whats;
    for (const JsonValue& item : member(key).is_list() ? member(key).items() : std::vector{member(key)})
        whats.push_back(item.name());
    const ChosenShapes choice = index_.choose(whats);
    for (const Diagnostic& warning : choice.warnings) warnings_.emplace_back(warning).field = key;
    return choice.shapes;
}

template <int D>
void Answerer<D>::append_ids(const std::vector<std::uint32_t>& shapes, std::string& out) const {
    out += '[';
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (i > 0) out += ',';
        append_json_string(out, labels_.id(shapes[i]));
    }
    out += ']';
}

template class Answerer<2>;
template class Answerer<3>;

}  // namespace collide
