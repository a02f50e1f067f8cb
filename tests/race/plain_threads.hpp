// The parts of oneTBB that id3 uses, on plain threads. ThreadSanitizer cannot see the synchronisation inside
// the system's oneTBB, and there reports races in correct code. Here every report is id3's own.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <deque>
#include <functional>
#include <future>
#include <map>
#include <tuple>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): oneTBB's names
namespace tbb {
namespace plain {

constexpr std::size_t threads_in_a_loop = 3;
constexpr int most_threads = 24;

// Relaxed, since any stronger order would tell the sanitizer that unrelated work is in sequence.
inline std::atomic<int> running_threads{0};

// Past the limit, the work is left for the thread that asks for its result.
inline std::future<void> start(const std::function<void()>& work) {
    if (running_threads.load(std::memory_order_relaxed) >= most_threads)
        return std::async(std::launch::deferred, work);
    running_threads.fetch_add(1, std::memory_order_relaxed);
    return std::async(std::launch::async, [work] {
        work();
        running_threads.fetch_sub(1, std::memory_order_relaxed);
    });
}

// Neighbouring indexes go to different threads.
inline void for_each_index(std::size_t count, const std::function<void(std::size_t)>& body) {
    std::vector<std::future<void>> workers;
    for (std::size_t first = 0; first < std::min(count, threads_in_a_loop); ++first) {
        workers.push_back(start([&body, count, first] {
            for (std::size_t i = first; i < count; i += threads_in_a_loop) body(i);
        }));
    }
    for (std::future<void>& worker : workers) worker.get();
}

template <typename... Stages>
struct Filters {
    std::tuple<Stages...> stages;

    template <typename Next>
    Filters<Stages..., Next> operator&(const Filters<Next>& next) const {
        return {std::tuple_cat(stages, next.stages)};
    }
};

}  // namespace plain

template <typename Index, typename Body>
void parallel_for(Index first, Index end, Index step, const Body& body) {
    plain::for_each_index((end - first + step - 1) / step,
                          [&](std::size_t i) { body(static_cast<Index>(first + i * step)); });
}

template <typename Index, typename Body>
void parallel_for(Index first, Index end, const Body& body) {
    parallel_for(first, end, Index{1}, body);
}

template <typename Items, typename Body>
void parallel_for_each(Items& items, const Body& body) {
    plain::for_each_index(items.size(), [&](std::size_t i) { body(items[i]); });
}

template <typename First, typename Second>
void parallel_invoke(const First& first, const Second& second) {
    plain::for_each_index(2, [&](std::size_t i) { i == 0 ? first() : second(); });
}

template <typename Index>
class blocked_range {
public:
    blocked_range(Index first, Index end, std::size_t grain) : first_(first), end_(end), grain_(grain) {}

    [[nodiscard]] Index begin() const { return first_; }
    [[nodiscard]] Index end() const { return end_; }
    [[nodiscard]] std::size_t size() const { return end_ - first_; }
    [[nodiscard]] std::size_t grainsize() const { return grain_; }

private:
    Index first_, end_;
    std::size_t grain_;
};

template <typename Range, typename Value, typename Body, typename Join>
Value parallel_deterministic_reduce(const Range& range, const Value& identity, const Body& body,
                                    const Join& join) {
    if (range.size() <= range.grainsize()) return body(range, identity);
    const auto reduce = [&](auto first, auto end) {
        return parallel_deterministic_reduce(Range(first, end, range.grainsize()), identity, body, join);
    };
    const auto middle = range.begin() + range.size() / 2;
    Value left = identity;
    Value right = identity;
    parallel_invoke([&] { left = reduce(range.begin(), middle); },
                    [&] { right = reduce(middle, range.end()); });
    return join(left, right);
}

enum class filter_mode { parallel, serial_in_order };

struct flow_control {
    bool stopped = false;

    void stop() { stopped = true; }
};

template <typename In, typename Out, typename Stage>
plain::Filters<Stage> make_filter(filter_mode /*mode*/, const Stage& stage) {
    return {{stage}};
}

// Only of id3's one form: in order, then in parallel, then in order.
template <typename First, typename Middle, typename Last>
void parallel_pipeline(std::size_t most_in_flight, const plain::Filters<First, Middle, Last>& filters) {
    std::deque<std::shared_future<void>> in_flight;
    for (flow_control flow;;) {
        if (in_flight.size() == most_in_flight) {
            in_flight.front().get();
            in_flight.pop_front();
        }
        const auto item = std::get<0>(filters.stages)(flow);
        if (flow.stopped) break;
        const auto before = in_flight.empty() ? std::shared_future<void>() : in_flight.back();
        in_flight.push_back(std::async(std::launch::async, [&filters, item, before] {
            const auto result = std::get<1>(filters.stages)(item);
            if (before.valid()) before.get();
            std::get<2>(filters.stages)(result);
        }));
    }
    for (const std::shared_future<void>& item : in_flight) item.get();
}

template <typename Value>
class enumerable_thread_specific {
public:
    explicit enumerable_thread_specific(std::function<Value()> make) : make_(std::move(make)) {}

    Value& local() {
        thread_local std::map<std::size_t, Value> by_owner;
        if (!by_owner.contains(number_)) by_owner.emplace(number_, make_());
        return by_owner.at(number_);
    }

private:
    static inline std::atomic<std::size_t> next_number{0};

    std::function<Value()> make_;
    std::size_t number_ = next_number.fetch_add(1, std::memory_order_relaxed);
};

// The number of threads is fixed here, so these limit nothing.
struct global_control {
    enum parameter { max_allowed_parallelism };

    static std::size_t active_value(parameter /*which*/) { return plain::threads_in_a_loop; }
};

struct task_arena {
    explicit task_arena(int /*threads*/) {}

    static void execute(const std::function<void()>& work) { work(); }
};

struct task_group_context {
    enum kind { isolated };

    explicit task_group_context(kind /*relation*/) {}
};

struct task_group {
    explicit task_group(task_group_context& /*context*/) {}

    static void run_and_wait(const std::function<void()>& work) { work(); }
};

namespace this_task_arena {

inline int max_concurrency() {
    return plain::threads_in_a_loop;
}

inline void isolate(const std::function<void()>& work) {
    work();
}

}  // namespace this_task_arena
}  // namespace tbb
// NOLINTEND(readability-identifier-naming)
