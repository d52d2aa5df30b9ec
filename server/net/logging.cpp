#include "fray/net/logging.hpp"

#include <fmt/chrono.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "fray/support/json_writer.hpp"
#include "fray/support/text.hpp"

namespace fray::net {
namespace {

std::string_view match_named_in(std::string_view message) {
  constexpr std::string_view opening = "match ";
  if (!message.starts_with(opening)) return {};
  message.remove_prefix(opening.size());
  if (message.starts_with('"')) message.remove_prefix(1);
  return message.substr(0, message.find_first_not_of("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
}

class Formatter final : public spdlog::formatter {
 public:
  explicit Formatter(LogFormat format) : format_(format) {}

  void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& destination) override {
    const auto since_1970 = std::chrono::floor<std::chrono::milliseconds>(entry.time.time_since_epoch());
    const std::string time = fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(entry.time), since_1970.count() % 1000);
    const std::string_view level =
        entry.level == spdlog::level::warn ? "warn" : spdlog::level::to_string_view(entry.level).data();
    const std::string message = printable({entry.payload.data(), entry.payload.size()});
    destination.append(format_ == LogFormat::json ? json_line(time, level, message)
                                                  : fmt::format("{} {} {}\n", time, level, message));
  }

  std::unique_ptr<spdlog::formatter> clone() const override { return std::make_unique<Formatter>(format_); }

 private:
  static std::string json_line(std::string_view time, std::string_view level, std::string_view message) {
    std::string line;
    JsonWriter out(line);
    out.line([&] {
      out.field("time", time);
      out.field("level", level);
      if (const std::string_view match = match_named_in(message); !match.empty()) out.field("match", match);
      out.field("message", message);
    });
    return line;
  }

  LogFormat format_;
};

}  // namespace

void start_logging(const std::string& level, LogFormat format) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("fray"));
  spdlog::set_formatter(std::make_unique<Formatter>(format));
  spdlog::set_level(spdlog::level::from_str(level));
}

}  // namespace fray::net
