#include "connection.hpp"

#include "fray/support/text.hpp"

namespace fray::simulation {

Connection::Connection(Schedule& schedule, Servers& servers, Server& server, History& history,
                       const std::string& player, Hooks hooks)
    : Session(server.host, *schedule.pick(server.loops)),
      schedule_(schedule),
      name_(fmt::format("{} on {}", player, server.address)),
      witness_(schedule, history, player),
      hooks_(std::move(hooks)),
      way_(servers.open_way()),
      inward_(servers.open_lane(way_, 20ms)),
      outward_(servers.open_lane(way_, 20ms)) {}

void Connection::ask(Request request, std::string line) {
  schedule_.note(name_, line);
  witness_.asked(std::move(request));
  inward_.post([self = self(), line = std::move(line)] {
    self->loop().post([self, line] {
      self->unread_.push_back(line);
      self->take_next();
    });
  });
}

void Connection::abandon() {
  schedule_.note(name_, "hangs up");
  hooks_ = {};
  witness_.abandoned();
  schedule_.after(schedule_.up_to(schedule_.strikes(3) ? 5s : 1ms), [self = self()] {
    self->inward_.post([self] {
      self->loop().post([self] {
        self->has_ended_ = true;
        self->end();
      });
    });
  });
}

void Connection::break_off() {
  outward_.post([self = self()] {
    if (const Task lost = self->hooks_.lost) lost();
  });
}

void Connection::send(std::string_view lines) {
  schedule_.require(loop().is_current(), "{} was written to from another thread", name_);
  for (const std::string_view line : split_lines(lines)) {
    if (line.empty()) continue;
    schedule_.note(name_, line);
    outward_.post([self = self(), news = witness_.told(line)] {
      if (const auto heard = self->hooks_.heard) heard(news);
    });
  }
}

void Connection::resume() {
  if (!unread_.empty()) loop().post([self = self()] { self->take_next(); });
}

void Connection::take_next() {
  if (busy() || has_ended_ || unread_.empty()) return;
  const std::string line = std::move(unread_.front());
  unread_.pop_front();
  receive({line});
}

}  // namespace fray::simulation
