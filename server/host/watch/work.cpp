#include "fray/host/watch/work.hpp"

#include "fray/host/base/slices.hpp"
#include "fray/host/match/failures.hpp"

namespace fray::host {

void work_on(const Job& request, std::string match, std::function<bool()> step, std::function<void()> done) {
  run_in_slices(request.asker->loop(), std::move(step),
                [request, match = std::move(match), done = std::move(done)](const std::exception_ptr& failure) {
                  try {
                    if (failure) std::rethrow_exception(failure);
                    done();
                  } catch (const std::exception&) {
                    request.reply(request.refuse(explain(match, std::current_exception())));
                  }
                });
}

}  // namespace fray::host
