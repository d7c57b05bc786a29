#include "writers/reports/explanation.hpp"

#include <fmt/core.h>

#include "json/writing.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"
#include "writers/table.hpp"

namespace collide {
namespace {

std::string shadow_text(Interval shadow) {
    return short_number(shadow.low) + " to " + short_number(shadow.high);
}

template <int D>
std::string axes_table(const PieceTrial<D>& trial, double tolerance, bool colour) {
    Table table{{{"axis"}, {"direction"}, {"a covers"}, {"b covers"}, {"gap", true}, {}}};
    for (std::size_t i = 0; i < std::min(trial.axes.size(), limits::kExplainedAxes); ++i) {
        const AxisTrial<D>& axis = trial.axes[i];
        Cell verdict;
        if (axis.gap() > tolerance) {
            verdict = {"separates", Style::green};
        } else if (axis.gap() >= -tolerance) {
            verdict = {"just meets", Style::yellow};
        } else if (i == 0) {
            verdict = {"least overlap", Style::red};
        }
        table.rows.push_back({{axis.source},
                              {short_vector(axis.axis)},
                              {shadow_text(axis.a)},
                              {shadow_text(axis.b)},
                              {short_number(axis.gap())},
                              verdict});
    }
    const std::size_t hidden = trial.axes.size() - table.rows.size();
    return format_table(table, colour) + (hidden == 0 ? "" : fmt::format("and {} more with smaller gaps\n", hidden));
}

template <int D>
std::string verdict_text(const Explanation<D>& explanation, bool whole) {
    if (explanation.distance) {
        return fmt::format("{}: they are {} apart", explanation.contact ? "near" : "no contact",
                           short_number(*explanation.distance));
    }
    if (!explanation.contact) return "no contact: one of them is empty";
    const Contact<D>& contact = *explanation.contact;
    if (contact.kind == ContactKind::touch) {
        return fmt::format("touch: they meet at ({}), and neither reaches more than the tolerance into the other",
                           short_vector(contact.points[0]));
    }
    const bool hidden =
        explanation.trials.pairs.empty() || explanation.trials.pairs[0].axes[0].gap() >= -explanation.tolerance;
    return fmt::format(
        "overlap: {}; moving b by {} along ({}) parts {}",
        hidden ? "no two pieces overlap, but one shape lies inside the other or crosses it" : "no axis separates them",
        short_number(contact.amount), short_vector(contact.normal), whole ? "them" : "the whole shapes");
}

}  // namespace

template <int D>
std::string explanation_text(const Explanation<D>& explanation, bool colour) {
    const PieceTrials<D>& trials = explanation.trials;
    const bool whole = trials.a_pieces == 1 && trials.b_pieces == 1;
    std::string out = fmt::format("a: {} ({})\nb: {} ({})\n", styled(explanation.a, Style::bold, colour),
                                  counted(trials.a_pieces, "convex piece"), styled(explanation.b, Style::bold, colour),
                                  counted(trials.b_pieces, "convex piece"));
    for (const PieceTrial<D>& trial : trials.pairs) {
        out += whole ? "\n" : fmt::format("\npiece {} of a, piece {} of b\n", trial.a_piece, trial.b_piece);
        out += axes_table(trial, explanation.tolerance, colour);
    }
    if (trials.pairs.size() < trials.a_pieces * trials.b_pieces)
        out += "\nNo other pair of pieces is closer than these.\n";
    out += "\n" + styled(verdict_text(explanation, whole), Style::bold, colour) + "\n";
    if (!explanation.not_tested.empty()) out += "The report leaves this pair out: " + explanation.not_tested + ".\n";
    return out;
}

template <int D>
std::string explanation_json(const Explanation<D>& explanation) {
    std::string out = R"({"format":"collide-explanation/1")";
    const auto key = [&](std::string_view name) -> std::string& { return out += fmt::format(",\"{}\":", name); };
    append_json_string(key("scene"), explanation.scene);
    append_json_string(key("a"), explanation.a);
    append_json_string(key("b"), explanation.b);
    if (!explanation.not_tested.empty()) append_json_string(key("not_tested"), explanation.not_tested);
    key("kind") += explanation.contact ? fmt::format("\"{}\"", kind_name(explanation.contact->kind)) : "null";
    if (explanation.distance) {
        append_measured(key("distance"), *explanation.distance);
    } else if (explanation.contact) {
        append_measured(key("depth"), explanation.contact->amount);
        append_vector(key("normal"), explanation.contact->normal, append_measured);
    }
    key("pieces") += '[';
    for (const PieceTrial<D>& trial : explanation.trials.pairs) {
        out += fmt::format(R"({}{{"a":{},"b":{},"axes":[)", out.back() == '[' ? "" : ",", trial.a_piece, trial.b_piece);
        for (const AxisTrial<D>& axis : trial.axes) {
            append_json_string(out += out.back() == '[' ? R"({"source":)" : R"(,{"source":)", axis.source);
            append_vector(key("axis"), axis.axis, append_measured);
            append_vector(key("a"), Vec2{axis.a.low, axis.a.high}, append_measured);
            append_vector(key("b"), Vec2{axis.b.low, axis.b.high}, append_measured);
            append_measured(key("gap"), axis.gap());
            out += '}';
        }
        out += "]}";
    }
    return out + "]}\n";
}

template std::string explanation_text(const Explanation<2>&, bool);
template std::string explanation_text(const Explanation<3>&, bool);
template std::string explanation_json(const Explanation<2>&);
template std::string explanation_json(const Explanation<3>&);

}  // namespace collide
