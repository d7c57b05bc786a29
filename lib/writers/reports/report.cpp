#include "writers/reports/report.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "platform/hints.hpp"
#include "support/text.hpp"
#include "writers/table.hpp"

namespace collide {
namespace {

constexpr std::size_t kContactsPerBlock = 1024;

// Whether JSON can quote it as it is.
bool is_plain_json(std::string_view text) {
    // Blocks of a fixed size become vector code.
    constexpr std::size_t kBlock = 64;
    unsigned char special = 0;
    for (; text.size() >= kBlock; text.remove_prefix(kBlock)) {
        for (std::size_t i = 0; i < kBlock; ++i) special |= static_cast<unsigned char>(!is_plain_json_byte(text[i]));
    }
    return special == 0 && std::all_of(text.begin(), text.end(), is_plain_json_byte);
}

// Appends to a string through a bare pointer; checking for room once a contact, not once a field, halves the time.
class LineWriter {
public:
    explicit LineWriter(std::string& out) : out_(out), at_(out.data() + out.size()) {}
    LineWriter(const LineWriter&) = delete;
    LineWriter& operator=(const LineWriter&) = delete;
    ~LineWriter() { out_.resize(used()); }

    void make_room(std::size_t bytes) {
        const std::size_t size = used();
        if (size + bytes <= out_.size()) return;
        out_.resize(std::max(size + bytes, size + kGrowth));
        at_ = out_.data() + size;
    }

    void text(std::string_view text) {
        std::memcpy(at_, text.data(), text.size());
        at_ += text.size();
    }

    // For text from whose start Labels::kPadding bytes may be read: a copy of fixed size needs no call.
    void padded_text(std::string_view padded) {
        if (padded.size() > Labels::kPadding) return text(padded);
        std::memcpy(at_, padded.data(), Labels::kPadding);
        at_ += padded.size();
    }

    // Without its quotes. Needs room for six bytes a character.
    COLLIDE_NOINLINE void escaped_text(std::string_view value) {
        if (is_plain_json(value)) return text(value);
        const std::string quoted = json_string(value);
        text(std::string_view(quoted).substr(1, quoted.size() - 2));
    }

    void number(double value) { at_ = write_measured(at_, value); }

    template <int D>
    void vector(Vec<D> value) {
        for (int axis = 0; axis < D; ++axis) {
            *at_++ = axis == 0 ? '[' : ',';
            number(value[axis]);
        }
        *at_++ = ']';
    }

private:
    static constexpr std::size_t kGrowth = 32768;

    std::size_t used() const { return static_cast<std::size_t>(at_ - out_.data()); }

    std::string& out_;
    char* at_;
};

// The values of ReportOptions::with, for `a` and then `b`, as value_of_key gives them.
template <int D>
void each_extra(const Labels& labels, const Contact<D>& contact, const ReportOptions& options,
                FunctionRef<void(const std::string& name, const std::string& json)> visit) {
    for (const std::string& key : options.with) {
        visit("a_" + key, value_of_key(key, labels.id(contact.a), labels.attributes(contact.a)));
        visit("b_" + key, value_of_key(key, labels.id(contact.b), labels.attributes(contact.b)));
    }
}

template <int D>
class JsonContacts {
public:
    JsonContacts(const World<D>& world, const Contacts<D>& contacts, const ReportOptions& options)
        : labels_(world.labels),
          contacts_(contacts.list),
          options_(options),
          plain_ids_(is_plain_json(labels_.all_ids())) {
        for (const std::string& layer : labels_.layers())
            padded_layers_.push_back(json_string(layer) + std::string(Labels::kPadding, ' '));
        if (options.format == ReportFormat::ndjson) opening_ += "\"scene\":" + json_string(world.name) + ',';
        opening_ += "\"a\":\"";
    }

    COLLIDE_FLATTEN void append(Block block, std::string& out) const {
        constexpr std::size_t kAhead = 8;
        LineWriter line(out);
        for (std::size_t i = block.begin; i < block.end; ++i) {
            if (i + 2 * kAhead < contacts_.size()) {
                labels_.prefetch_entry(contacts_[i + 2 * kAhead].b);
                labels_.prefetch_id(contacts_[i + kAhead].b);
            }
            append_contact(contacts_[i], line);
            const bool more = options_.format == ReportFormat::json && i + 1 < contacts_.size();
            more ? line.text("},\n") : line.text("}\n");
        }
    }

private:
    std::string_view quoted_layer(std::uint32_t shape) const {
        const std::string& padded = padded_layers_[labels_.layer_number(shape)];
        return {padded.data(), padded.size() - Labels::kPadding};
    }

    void append_contact(const Contact<D>& contact, LineWriter& line) const {
        constexpr std::size_t kFixedRoom = 200 + Labels::kPadding + (3 * D + 2) * (kMeasuredLength + 2);
        const std::string_view a_layer = quoted_layer(contact.a);
        const std::string_view b_layer = quoted_layer(contact.b);
        const std::string_view a = labels_.id(contact.a);
        const std::string_view b = labels_.id(contact.b);
        line.make_room(kFixedRoom + opening_.size() + 6 * (a.size() + b.size()) + a_layer.size() + b_layer.size());
        line.text(opening_);
        plain_ids_ ? line.padded_text(a) : line.escaped_text(a);
        line.text(R"(","b":")");
        plain_ids_ ? line.padded_text(b) : line.escaped_text(b);
        line.text("\"");
        if (!options_.pairs_only) {
            line.text(",\"a_layer\":");
            line.padded_text(a_layer);
            line.text(",\"b_layer\":");
            line.padded_text(b_layer);
        }
        switch (contact.kind) {
            case ContactKind::overlap: line.text(",\"kind\":\"overlap\""); break;
            case ContactKind::touch: line.text(",\"kind\":\"touch\""); break;
            case ContactKind::near: line.text(",\"kind\":\"near\""); break;
        }
        if (!options_.pairs_only) append_measures(contact, line);
        if (contact.tunnels) line.text(",\"tunnels\":true");
        if (contact.spurious) line.text(",\"false\":true");
        if (!options_.with.empty()) append_extras(contact, line);
    }

    COLLIDE_NOINLINE void append_extras(const Contact<D>& contact, LineWriter& line) const {
        each_extra(labels_, contact, options_, [&](const std::string& name, const std::string& json) {
            const std::string member = fmt::format(",{}:{}", json_string(name), json.empty() ? "null" : json);
            line.make_room(member.size() + sizeof "},\n");
            line.text(member);
        });
    }

    void append_measures(const Contact<D>& contact, LineWriter& line) const {
        if (options_.swept) {
            line.text(",\"t\":");
            line.number(contact.time);
        }
        contact.kind == ContactKind::near ? line.text(",\"distance\":") : line.text(",\"depth\":");
        line.number(contact.amount);
        line.text(",\"normal\":");
        line.vector(contact.normal);
        line.text(",\"points\":[");
        for (std::size_t i = 0; i < contact.point_count; ++i) {
            if (i > 0) line.text(",");
            line.vector(contact.points[i]);
        }
        line.text("]");
        if (!contact.exact) line.text(",\"exact\":false");
    }

    const Labels& labels_;
    const BigArray<Contact<D>>& contacts_;
    const ReportOptions& options_;
    bool plain_ids_;
    std::vector<std::string> padded_layers_;
    std::string opening_ = "{";
};

template <int D>
void write_json_contacts(const World<D>& world, const Contacts<D>& contacts, const ReportOptions& options, Sink sink) {
    const JsonContacts<D> writer(world, contacts, options);
    parallel_text(
        contacts.list.size(), kContactsPerBlock, [&](Block block, std::string& out) { writer.append(block, out); },
        sink);
}

template <int D>
void write_json_report(const World<D>& world, const Contacts<D>& contacts, const ReportOptions& options, Sink sink) {
    std::string text = R"({"format":"collide-report/1","scene":)" + json_string(world.name);
    sink(text + (contacts.list.empty() ? ",\"contacts\":[" : ",\"contacts\":[\n"));
    write_json_contacts(world, contacts, options, sink);
    text = "],\"warnings\":[";
    for (const Diagnostic& warning : world.warnings) {
        text += &warning == world.warnings.data() ? "\n" : ",\n";
        append_diagnostic(text, warning);
    }
    sink(text +
         fmt::format(R"(],"summary":{{"shapes":{},"pieces":{},"overlap":{},"touch":{},"near":{}}}}})", world.size(),
                     world.bodies.piece_count(), contacts.count(ContactKind::overlap),
                     contacts.count(ContactKind::touch), contacts.count(ContactKind::near)) +
         '\n');
}

// Always three columns, so that 2D and 3D scenes can share a file.
template <int D>
void append_csv_vector(std::string& out, const Vec<D>* vector) {
    for (int axis = 0; axis < 3; ++axis) {
        out += ',';
        if (vector != nullptr && axis < D) append_measured(out, (*vector)[axis]);
    }
}

template <int D>
void append_csv_row(const World<D>& world, const Contact<D>& contact, const ReportOptions& options, std::string& out) {
    const auto field = [&](std::string_view text) {
        append_csv_text(out, text);
        out += ',';
    };
    const auto flag = [&](bool value) { out += value ? ",true" : ",false"; };
    field(world.name);
    field(world.labels.id(contact.a));
    field(world.labels.id(contact.b));
    if (!options.pairs_only) {
        field(world.labels.layer(contact.a));
        field(world.labels.layer(contact.b));
    }
    out += kind_name(contact.kind);
    if (!options.pairs_only) {
        out += contact.kind == ContactKind::near ? ",," : ",";
        append_measured(out, contact.amount);
        if (contact.kind != ContactKind::near) out += ',';
        append_csv_vector(out, &contact.normal);
        for (std::size_t i = 0; i < 2; ++i)
            append_csv_vector(out, i < contact.point_count ? &contact.points[i] : nullptr);
        flag(contact.exact);
        if (options.swept) append_measured(out += ',', contact.time);
    }
    if (options.swept) flag(contact.tunnels);
    if (options.fitted) flag(contact.spurious);
    each_extra(world.labels, contact, options,
               [&](const std::string&, const std::string& json) { append_csv_text(out += ',', shown_value(json)); });
    out += '\n';
}

template <int D>
std::vector<Cell> table_row(const Labels& labels, const Contact<D>& contact, const ReportOptions& options) {
    constexpr std::array<Style, 3> kStyles{Style::red, Style::yellow, Style::cyan};
    std::vector<Cell> row{{std::string(labels.id(contact.a))},
                          {std::string(labels.id(contact.b))},
                          {std::string(kind_name(contact.kind)), kStyles[static_cast<std::size_t>(contact.kind)]}};
    if (!options.pairs_only) {
        if (options.swept) row.push_back({short_number(contact.time)});
        row.push_back({(contact.kind == ContactKind::near ? "gap " : "") + short_number(contact.amount)});
        row.push_back({short_vector(contact.normal)});
        row.push_back({short_vector(contact.points[0])});
    }
    each_extra(labels, contact, options,
               [&](const std::string&, const std::string& json) { row.push_back({shown_value(json)}); });
    const char* note = contact.spurious  ? "false contact"
                       : contact.tunnels ? "tunnels"
                       : contact.exact   ? ""
                                         : "depth not exact";
    row.push_back({note, Style::bold});
    return row;
}

template <int D>
void write_table_report(const World<D>& world, const Contacts<D>& contacts, const ReportOptions& options, Sink sink) {
    Table table{{{"a"}, {"b"}, {"kind"}}};
    if (!options.pairs_only) {
        if (options.swept) table.columns.push_back({"t", true});
        table.columns.insert(table.columns.end(), {{"depth", true}, {"normal"}, {"at"}});
    }
    for (const std::string& key : options.with) table.columns.insert(table.columns.end(), {{"a_" + key}, {"b_" + key}});
    table.columns.emplace_back();
    // Aligning a page at a time keeps a huge table out of memory.
    constexpr std::size_t kRowsPerPage = 10'000;
    for (const Contact<D>& contact : contacts.list) {
        table.rows.push_back(table_row(world.labels, contact, options));
        if (table.rows.size() < kRowsPerPage && &contact + 1 != contacts.list.end()) continue;
        sink(format_table(table, options.colour));
        table.rows.clear();
    }
    std::string kinds;
    for (std::size_t kind = 0; kind < contacts.counts.size(); ++kind) {
        if (contacts.counts[kind] == 0) continue;
        kinds += fmt::format("{}{} {}", kinds.empty() ? " (" : ", ", with_separators(contacts.counts[kind]),
                             kContactKindNames[kind]);
    }
    sink(fmt::format("{}: {} among {}\n", styled(world.name, Style::bold, options.colour),
                     kinds.empty() ? "no contacts" : counted(contacts.list.size(), "contact") + kinds + ")",
                     counted(world.size(), "shape")));
}

}  // namespace

template <int D>
void write_report(const World<D>& world, const Contacts<D>& contacts, const ReportOptions& options, Sink sink) {
    const auto append_rows = [&](Block block, std::string& out) {
        for (std::size_t i = block.begin; i < block.end; ++i) append_csv_row(world, contacts.list[i], options, out);
    };
    switch (options.format) {
        case ReportFormat::table: return write_table_report(world, contacts, options, sink);
        case ReportFormat::json: return write_json_report(world, contacts, options, sink);
        case ReportFormat::ndjson: return write_json_contacts(world, contacts, options, sink);
        case ReportFormat::csv: return parallel_text(contacts.list.size(), kContactsPerBlock, append_rows, sink);
    }
}

std::string csv_header(const ReportOptions& options) {
    std::string header = options.pairs_only
                             ? "scene,a,b,kind"
                             : "scene,a,b,a_layer,b_layer,kind,depth,distance,normal_x,normal_y,normal_z,"
                               "point_x,point_y,point_z,point2_x,point2_y,point2_z,exact";
    if (options.swept) header += options.pairs_only ? ",tunnels" : ",t,tunnels";
    if (options.fitted) header += ",false";
    for (const std::string& key : options.with) {
        for (const char* side : {"a_", "b_"}) append_csv_text(header += ',', side + key);
    }
    return header + '\n';
}

void append_csv_text(std::string& out, std::string_view text) {
    const bool is_number = text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
    const bool is_formula = !text.empty() && std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos &&
                            !(is_number && (text[0] == '-' || text[0] == '+'));
    const bool quoted = text.find_first_of(",\"\r\n") != std::string_view::npos;
    if (quoted) out += '"';
    if (is_formula) out += '\'';
    for (const char c : text) out.append(c == '"' ? 2 : 1, c);
    if (quoted) out += '"';
}

template void write_report(const World<2>&, const Contacts<2>&, const ReportOptions&, Sink);
template void write_report(const World<3>&, const Contacts<3>&, const ReportOptions&, Sink);

}  // namespace collide
