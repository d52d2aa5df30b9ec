#include "connection.hpp"

#include "fray/support/text.hpp"

namespace fray::simulation {

Connection::Connection(Schedule& schedule, Servers& servers, Server& server, History& history, const Guest& guest,
                       Hooks hooks)
    : Session(server.host.services(), *schedule.pick(server.loops), guest.address),
      schedule_(schedule),
      history_(history),
      name_(fmt::format("{} on {}", guest.name, server.address)),
      secrets_(schedule, history, guest.name),
      hooks_(std::move(hooks)),
      way_(servers.open_way()),
      inward_(servers.open_lane(way_, 20ms)),
      outward_(servers.open_lane(way_, 20ms)) {
  if (guest.keeps_to_the_protocol) witness_.emplace(schedule, history, guest.name);
}

void Connection::ask(Request request, std::string line) {
  schedule_.note(name_, line);
  secrets_.asked(request.type, request.match);
  if (witness_) witness_->asked(std::move(request));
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
  if (witness_) witness_->abandoned();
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
    outward_.post([self = self(), news = check(line)] {
      if (const auto heard = self->hooks_.heard) heard(news);
    });
  }
}

News Connection::check(std::string_view line) {
  const protocol::Message told = protocol::parse_message(line).value();
  secrets_.told(told, line);
  if (witness_) return witness_->told(told, line);
  News news;
  if (const auto* ok = std::get_if<protocol::message::Ok>(&told)) news.ok = *ok;
  if (const auto* refused = std::get_if<protocol::message::Refused>(&told)) news.refusal = refused->code;
  schedule_.require(news.refusal != "match_damaged", "{} has broken a match", name_);
  return news;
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
