#include <charconv>

#include <fmt/core.h>

#include "fray/backend/handlers.hpp"
#include "fray/backend/limits.hpp"
#include "fray/net/store_calls.hpp"

// Results and turns are read from the store as they were committed, and load no match.
namespace fray::backend {
namespace {

using net::ask_store;
using protocol::Error;
namespace code = protocol::code;

constexpr std::chrono::milliseconds pause_between_polls{100};

// The last entry that its holder has read. It names the match too, so that a store that was restored from a backup,
// and has given that place again, is noticed.
struct Cursor {
  std::int64_t place = 0;
  std::string match;

  std::string text() const { return place == 0 ? "0" : fmt::format("{}-{}", place, match); }
};

Cursor read_cursor(const std::string& text) {
  Cursor cursor;
  std::from_chars(text.data(), text.data() + text.size(), cursor.place);
  cursor.match = text.substr(text.find('-') + 1);
  if (text.empty() || (cursor.place >= 0 && cursor.text() == text)) return cursor;
  throw Error(code::bad_request, R"("after" must be the "next" of an earlier answer)");
}

struct Poll {
  std::string_view field;
  store::ResultPage (store::Store::*feed)(std::int64_t first, std::int64_t limit) = nullptr;
  Cursor cursor;
  std::size_t limit = 0;
  host::Loop* loop = nullptr;
  // An empty page is held back until then.
  host::Time end;
};

// Empty if there is nothing new and it `may_wait`.
std::optional<Response> page_after(store::Store& store, const Poll& poll, bool may_wait) {
  Cursor cursor = poll.cursor;
  const store::ResultPage page = (store.*poll.feed)(cursor.place, static_cast<std::int64_t>(poll.limit) + 1);
  std::span<const store::Result> fresh = page.results;
  const bool is_kept = !fresh.empty() && fresh.front().place == cursor.place;
  if (cursor.place > page.last_place || (is_kept && fresh.front().match != cursor.match)) {
    throw Error(code::stale, "this store never gave that cursor; if it was restored or replaced, read from the start");
  }
  if (is_kept) fresh = fresh.subspan(1);
  fresh = fresh.first(std::min(poll.limit, fresh.size()));
  if (fresh.empty() && may_wait) return {};
  if (!fresh.empty()) cursor = {fresh.back().place, fresh.back().match};
  return net::http::json_response([&](JsonWriter& out) {
    out.key(poll.field).array(fresh, [&](const store::Result& result) { out.raw(result.text); });
    out.field("next", cursor.text());
  });
}

// It asks the store, so it also finds what other nodes have committed.
void run_poll(host::Host& host, const Poll& poll, const Reply& reply) {
  const bool may_wait = poll.loop->now() < poll.end && !host.is_stopping();
  ask_store(host, reply, [&host, poll, reply, may_wait](store::Store& store) {
    if (std::optional<Response> page = page_after(store, poll, may_wait)) return reply(std::move(*page));
    poll.loop->post([&host, poll, reply] {
      poll.loop->at(poll.loop->now() + pause_between_polls, [&host, poll, reply] { run_poll(host, poll, reply); });
    });
  });
}

void read_feed(host::Host& host, const Request& request, const Reply& reply, Poll poll) {
  poll.cursor = read_cursor(request.parameter("after").value_or(""));
  poll.limit = std::min(request.number("limit").value_or(limits::results_page), limits::results_page);
  if (poll.limit == 0) throw Error(code::bad_request, R"("limit" must be 1 or more)");
  poll.loop = request.loop;
  poll.end =
      poll.loop->now() + std::min(std::chrono::seconds(request.number("wait").value_or(0)), limits::longest_wait);
  run_poll(host, poll, reply);
}

// Only the match can tell "not yet" from "never".
void explain_absence(host::Host& host, const std::string& match, const Reply& reply) {
  host.matches().submit(match, job_for(reply, [](host::LiveMatch& /*live*/) -> std::string {
                          throw Error(code::wrong_status, "the match has no result yet");
                        }));
}

}  // namespace

void read_result(host::Host& host, const Request& request, const Reply& reply) {
  ask_store(host, reply, [&host, reply, match = match_of(request), loop = request.loop](store::Store& store) {
    if (const auto result = store.result(match)) return reply({.body = *result + '\n'});
    loop->post([&host, reply, match] { explain_absence(host, match, reply); });
  });
}

void read_results(host::Host& host, const Request& request, const Reply& reply) {
  read_feed(host, request, reply, {"results", &store::Store::results});
}

void read_turns(host::Host& host, const Request& request, const Reply& reply) {
  read_feed(host, request, reply, {"turns", &store::Store::turns});
}

}  // namespace fray::backend
