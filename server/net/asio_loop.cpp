#include "fray/net/asio_loop.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <spdlog/spdlog.h>

#include "fray/support/text.hpp"

namespace fray::net {

void AsioLoop::run() {
  while (!context_.stopped()) {
    try {
      context_.run();
    } catch (const std::exception& fault) {
      spdlog::error("a task failed: {}", printable(fault.what()));
    }
  }
}

void AsioLoop::post(Task task) { boost::asio::post(context_, std::move(task)); }

bool AsioLoop::is_current() const { return keep_running_.get_executor().running_in_this_thread(); }

void AsioLoop::at(host::Time time, Task task) {
  auto timer = std::make_shared<boost::asio::steady_timer>(context_, time);
  timer->async_wait([timer, task = std::move(task)](boost::system::error_code error) {
    if (!error) task();
  });
}

}  // namespace fray::net
