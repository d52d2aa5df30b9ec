#pragma once

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>

#include "fray/host/base/loop.hpp"

namespace fray::net {

class AsioLoop final : public host::Loop {
 public:
  boost::asio::io_context& context() { return context_; }

  // Until `stop`. A task that throws is logged, and ends only itself.
  void run();
  void stop() { context_.stop(); }
  // Once it has stopped for good.
  void discard_tasks() { context_.shutdown(); }

  void post(Task task) override;
  bool is_current() const override;
  void at(host::Time time, Task task) override;
  host::Time now() const override { return std::chrono::steady_clock::now(); }

 private:
  struct Context : boost::asio::io_context {
    using io_context::io_context;
    using io_context::shutdown;
  };

  Context context_{1};
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> keep_running_{context_.get_executor()};
};

}  // namespace fray::net
