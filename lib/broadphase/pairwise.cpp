#include "broadphase/pairwise.hpp"

#include "broadphase/box_run.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

template <int D>
class Pairwise final : public Index<D> {
public:
    explicit Pairwise(const IndexInput<D>& input) {
        const std::vector<NumberedBox<D>> boxes = numbered_boxes(input);
        columns_.resize(boxes.size() * BoxRun<D>::kColumns + kRunPadding);
        run_ = store_run<D>(boxes, columns_.data());
    }

    void find_pairs(PairSink sink) const override {
        parallel_blocks(run_.count, 256, [&](Block block) {
            PairBuffer out(sink);
            test_all_later(run_, {block.begin, block.end}, out);
            out.flush();
        });
    }

    void find(const Bounds<D>& region, BoxVisitor visit) const override {
        for (std::size_t i = 0; i < run_.count; ++i) {
            if (intersects(run_.box(i), region)) visit(run_.id(i));
        }
    }

    void cast(const Bounds<D>& box, Vec<D> by, const double& limit, BoxVisitor visit) const override {
        for (std::size_t i = 0; i < run_.count; ++i) {
            if (!meeting_times(box, by, limit, run_.box(i)).empty()) visit(run_.id(i));
        }
    }

    void search(Vec<D> /*centre*/, BoxTest<D> wanted, BoxVisitor visit) const override {
        for (std::size_t i = 0; i < run_.count; ++i) {
            if (wanted(run_.box(i))) visit(run_.id(i));
        }
    }

    std::vector<Bounds<D>> cells() const override { return {}; }

private:
    std::vector<double> columns_;
    BoxRun<D> run_;
};

}  // namespace

template <int D>
std::unique_ptr<Index<D>> make_pairwise(const IndexInput<D>& input) {
    return std::make_unique<Pairwise<D>>(input);
}

template std::unique_ptr<Index<2>> make_pairwise(const IndexInput<2>&);
template std::unique_ptr<Index<3>> make_pairwise(const IndexInput<3>&);

}  // namespace collide
