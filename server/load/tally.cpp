#include "fray/load/tally.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "fray/support/json_writer.hpp"
#include "fray/support/text.hpp"

namespace fray::load {
namespace {

constexpr double bucket_width = 1.01;

constexpr auto shares = std::to_array<std::pair<std::string_view, double>>(
    {{"p50", 0.5}, {"p90", 0.9}, {"p99", 0.99}, {"p999", 0.999}, {"max", 1}});

double per_second(std::int64_t count, const Tally& tally) {
  return static_cast<double>(count) / tally.measured.count();
}

std::string milliseconds(const Tally& tally, double share) {
  return fmt::format("{:.3f}", static_cast<double>(tally.latencies.percentile_us(share)) / 1000);
}

}  // namespace

void Latencies::add(Clock::duration latency) {
  const double us = std::max(std::chrono::duration<double, std::micro>(latency).count(), 1.0);
  ++buckets_[std::min(static_cast<std::size_t>(std::log(us) / std::log(bucket_width)), buckets_.size() - 1)];
  ++count_;
}

std::int64_t Latencies::percentile_us(double share) const {
  auto wanted = static_cast<std::int64_t>(std::ceil(share * static_cast<double>(count_)));
  if (wanted == 0) return 0;
  int passed = 0;
  while (wanted > 0) wanted -= buckets_.at(passed++);
  return static_cast<std::int64_t>(std::ceil(std::pow(bucket_width, passed)));
}

std::string as_table(const Plan& plan, const Tally& tally) {
  std::string table;
  const auto row = [&](std::string_view name, const std::string& text) {
    table += fmt::format("{:<10}{}\n", name, text);
  };
  row("matches", fmt::format("{} at once, over {} connections; {} finished", plan.matches, tally.connections,
                             tally.matches_finished));
  row("commands", fmt::format("{} in {:.1f} s: {:.0f} a second{}", tally.latencies.count(), tally.measured.count(),
                              per_second(tally.latencies.count(), tally),
                              plan.rate > 0 ? fmt::format(", of {} wanted", plan.rate) : ""));
  row("received", fmt::format("{:.2f} MB a second", per_second(tally.bytes_received, tally) / 1e6));
  for (const auto& [name, share] : shares) row(name, milliseconds(tally, share) + " ms");
  if (tally.errors.empty()) row("errors", "none");
  for (const auto& [code, count] : tally.errors) row("errors", fmt::format("{} {}", count, printable(code)));
  row("checksum", fmt::format("{:016x}", tally.checksum));
  return table;
}

std::string as_json(const Plan& plan, const Tally& tally) {
  std::string line;
  JsonWriter out(line);
  out.line([&] {
    out.field("matches", plan.matches);
    out.field("connections", tally.connections);
    out.field("finished", tally.matches_finished);
    out.field("acknowledged", tally.acknowledged);
    out.key("seconds").raw(fmt::format("{:.3f}", tally.measured.count()));
    out.field("commands", tally.latencies.count());
    out.key("commands_per_second").raw(fmt::format("{:.1f}", per_second(tally.latencies.count(), tally)));
    out.field("bytes_received", tally.bytes_received);
    out.key("latency_ms").object([&] {
      for (const auto& [name, share] : shares) out.key(name).raw(milliseconds(tally, share));
    });
    out.key("errors").object([&] {
      for (const auto& [code, count] : tally.errors) out.text_key(code).value(count);
    });
    out.field("checksum", fmt::format("{:016x}", tally.checksum));
  });
  return line;
}

std::string as_json(const std::vector<Receipt>& receipts) {
  std::string lines;
  JsonWriter out(lines);
  for (const Receipt& receipt : receipts) {
    out.line([&] {
      out.field("match", receipt.match);
      out.field("seat", receipt.seat);
      out.field("acknowledged", receipt.actions.size());
      out.key("actions").array(receipt.actions, [&](const std::string& action) { out.raw(action); });
    });
  }
  return lines;
}

}  // namespace fray::load
