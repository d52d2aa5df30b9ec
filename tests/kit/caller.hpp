#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

namespace fray::kit {

using nlohmann::json;

// A client that speaks the wire's JSON as it is, over whatever carries lines.
class Caller {
 public:
  virtual ~Caller() = default;

  virtual void send_line(const std::string& line) = 0;
  void send(const json& request) { send_line(request.dump()); }
  // The next `ok` or `error`, or null if none comes. What came before it goes to `heard`.
  json answer();
  json ask(const json& request);
  // "ok", "duplicate", an error's code, or "no answer".
  std::string outcome();
  std::string outcome(const json& request);

  // These throw unless the answer is `ok`.
  json must(const json& request);
  void hello(const std::string& name);
  void resume(const std::string& earlier_token);
  std::string create(const std::string& scenario);
  json join(const std::string& match);
  void spectate(const std::string& match);
  void act(const json& action);
  json snapshot();
  json state() { return snapshot().at("state"); }

  // With the seat's next seq.
  json command(const json& action) const { return {{"type", "command"}, {"seq", next_seq}, {"action", action}}; }

  std::vector<json> heard;
  std::string token;
  std::int64_t next_seq = 1;

 protected:
  // Empty if nothing more will come.
  virtual std::optional<std::string> next_line() = 0;
};

namespace action {

inline json wait() { return {{"kind", "wait"}}; }
inline json move(const char* dir) { return {{"kind", "move"}, {"dir", dir}}; }
inline json cast(int slot) { return {{"kind", "cast"}, {"slot", slot}}; }
inline json cancel(int slot) { return {{"kind", "cancel"}, {"slot", slot}}; }

}  // namespace action

}  // namespace fray::kit
