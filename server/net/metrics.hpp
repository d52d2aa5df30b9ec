#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "fray/host/base/loop.hpp"

namespace fray::net {

// What /metrics tells. Safe on any thread. No label takes its value from a client.
class Metrics {
 public:
  struct Levels {
    int connections = 0;
    std::size_t matches = 0;
    bool ready = false;
    std::size_t other_nodes = 0;
    std::int64_t relayed = 0;
    // As the budgets count them.
    std::int64_t counted_memory_bytes = 0;
    std::int64_t memory_budget_bytes = 0;
    std::int64_t store_bytes = 0;
    double busy_part = 0;
  };

  Metrics();
  ~Metrics();

  void connected();
  void dismissed(std::string_view reason);
  void received(std::size_t bytes);
  void sent(std::size_t bytes);
  void refused(const std::string& code);
  void answered(host::Duration wait);
  void committed(host::Duration wait, std::size_t steps, bool created_match);
  void commit_failed();
  void responded(int http_status);

  // In Prometheus's text format.
  std::string report(const Levels& levels);

 private:
  struct Series;
  std::unique_ptr<Series> series_;
};

}  // namespace fray::net
