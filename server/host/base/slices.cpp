#include "fray/host/base/slices.hpp"

#include "fray/host/base/limits.hpp"

namespace fray::host {

bool Slice::has_room() { return ++steps_ < limits::steps_in_a_slice && loop_.now() - start_ < limits::slice; }

void run_in_slices(Loop& loop, std::function<bool()> step, std::function<void(std::exception_ptr)> done) {
  loop.post([&loop, step = std::move(step), done = std::move(done)]() mutable {
    std::exception_ptr failure;
    try {
      for (Slice slice(loop); step();) {
        if (!slice.has_room()) return run_in_slices(loop, std::move(step), std::move(done));
      }
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    done(failure);
  });
}

}  // namespace fray::host
