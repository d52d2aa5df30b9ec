#include "fray/net/metrics.hpp"

#include <ctime>
#include <fstream>

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

namespace fray::net {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Gauge;
using prometheus::Histogram;

double seconds(host::Duration duration) { return std::chrono::duration<double>(duration).count(); }

double resident_bytes() {
  double pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace

struct Metrics::Series {
  Family<Counter>& counters(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }

  Counter& counter(const char* name, const char* help) { return counters(name, help).Add({}); }

  Gauge& gauge(const char* name, const char* help) {
    return prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add({});
  }

  Histogram& durations(const char* name, const char* help) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(registry).Add(
        {},
        Histogram::BucketBoundaries{0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5});
  }

  prometheus::Registry registry;
  Gauge& ready = gauge("fray_ready", "1 while /readyz answers 200.");
  Gauge& connections = gauge("fray_connections", "Open game connections.");
  Gauge& matches = gauge("fray_matches", "Matches in memory.");
  Gauge& counted_memory = gauge("fray_memory_bytes", "Memory that counts against the budget.");
  Gauge& memory_budget = gauge("fray_memory_budget_bytes", "That budget, or 0 for none.");
  Gauge& store = gauge("fray_store_bytes", "What the store holds.");
  Gauge& busy = gauge("fray_threads_busy_ratio", "How much of the last minute the threads have worked.");
  Counter& opened = counter("fray_connections_opened_total", "Game connections accepted.");
  Family<Counter>& dismissed = counters("fray_connections_dismissed_total", "Game connections that the server closed.");
  Counter& received = counter("fray_received_bytes_total", "Bytes of requests.");
  Counter& sent = counter("fray_sent_bytes_total", "Bytes of messages.");
  Histogram& requests = durations("fray_request_duration_seconds", "From reading a request to its answer.");
  Family<Counter>& errors = counters("fray_request_errors_total", "Requests that were refused.");
  Counter& created = counter("fray_matches_created_total", "Matches created.");
  Counter& steps = counter("fray_steps_total", "Steps stored.");
  Histogram& commits =
      durations("fray_commit_duration_seconds", "From handing a change to the store until it is durable.");
  Counter& failed_commits = counter("fray_commit_failures_total", "Changes that the store could not take.");
  Family<Counter>& responses = counters("fray_http_responses_total", "HTTP responses.");
  Gauge& other_nodes = gauge("fray_other_nodes", "Living nodes of the cluster, beside this one.");
  Counter& relayed = counter("fray_relayed_requests_total", "Requests sent on to another node.");
  Gauge& start = gauge("process_start_time_seconds", "When the process started, in seconds since 1970.");
  Gauge& memory = gauge("process_resident_memory_bytes", "Resident memory.");
  Counter& cpu = counter("process_cpu_seconds_total", "User and system CPU time.");
  std::mutex reporting;
};

Metrics::Metrics() : series_(std::make_unique<Series>()) { series_->start.SetToCurrentTime(); }
Metrics::~Metrics() = default;

void Metrics::connected() { series_->opened.Increment(); }
void Metrics::dismissed(std::string_view reason) {
  series_->dismissed.Add({{"reason", std::string(reason)}}).Increment();
}
void Metrics::received(std::size_t bytes) { series_->received.Increment(static_cast<double>(bytes)); }

void Metrics::sent(std::size_t bytes) { series_->sent.Increment(static_cast<double>(bytes)); }

void Metrics::refused(const std::string& code) { series_->errors.Add({{"code", code}}).Increment(); }

void Metrics::answered(host::Duration wait) { series_->requests.Observe(seconds(wait)); }

void Metrics::committed(host::Duration wait, std::size_t steps, bool created_match) {
  series_->commits.Observe(seconds(wait));
  series_->steps.Increment(static_cast<double>(steps));
  if (created_match) series_->created.Increment();
}

void Metrics::commit_failed() { series_->failed_commits.Increment(); }
void Metrics::responded(int http_status) {
  series_->responses.Add({{"status", std::to_string(http_status)}}).Increment();
}

std::string Metrics::report(const Levels& levels) {
  const std::scoped_lock lock(series_->reporting);
  series_->ready.Set(levels.ready ? 1 : 0);
  series_->connections.Set(levels.connections);
  series_->matches.Set(static_cast<double>(levels.matches));
  series_->counted_memory.Set(static_cast<double>(levels.counted_memory_bytes));
  series_->memory_budget.Set(static_cast<double>(levels.memory_budget_bytes));
  series_->store.Set(static_cast<double>(levels.store_bytes));
  series_->busy.Set(levels.busy_part);
  series_->other_nodes.Set(static_cast<double>(levels.other_nodes));
  series_->relayed.Increment(static_cast<double>(levels.relayed) - series_->relayed.Value());
  series_->memory.Set(resident_bytes());
  series_->cpu.Increment(static_cast<double>(std::clock()) / CLOCKS_PER_SEC - series_->cpu.Value());
  return prometheus::TextSerializer().Serialize(series_->registry.Collect());
}

}  // namespace fray::net
