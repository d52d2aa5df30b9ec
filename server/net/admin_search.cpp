#include "fray/net/admin_search.hpp"

#include <fmt/core.h>

#include "fray/host/base/random.hpp"
#include "fray/host/lobby/lists.hpp"
#include "fray/host/match/authors.hpp"
#include "fray/host/match/failures.hpp"
#include "fray/net/store_calls.hpp"
#include "fray/support/text.hpp"

namespace fray::net {
namespace {

// A filter that is misspelt must not look like one that everything passes.
void refuse_unknown_filters(const http::Request& request, const std::vector<std::string_view>& known) {
  for (const auto& entry : request.query) {
    if (std::ranges::count(known, entry.first) == 0)
      throw protocol::Error(protocol::code::bad_request, unknown_name("parameter", entry.first, known));
  }
}

// A form sends its empty fields too.
std::optional<std::string> filter(const http::Request& request, std::string_view name) {
  std::optional<std::string> text = request.parameter(name);
  return text == "" ? std::nullopt : text;
}

std::optional<Date> date_filter(const http::Request& request, std::string_view name, DayMeans day_means) {
  const std::optional<std::string> text = filter(request, name);
  if (!text) return {};
  if (const auto date = parse_date(*text, request.loop->date(), day_means)) return date;
  throw protocol::Error(protocol::code::bad_request,
                        fmt::format("{} must be a time such as 2025-03-01, 2025-03-01T21:00+09:00 or 12h, not {}",
                                    quote(name), quote(*text)));
}

void write_dated_step(JsonWriter& out, std::int64_t number, const store::Step& step,
                      const host::MatchMetadata& metadata) {
  out.object([&] {
    out.field("step", number);
    if (step.time == Date()) return;
    const host::Author author = author_of(step, metadata);
    out.field("time", format_date(step.time));
    out.field("by", author.kind);
    if (author.player == nullptr) return;
    out.field("player", author.player->id);
    out.field("name", author.player->name);
  });
}

}  // namespace

void search_matches(host::Host& host, const http::Request& request, const http::Reply& reply) {
  refuse_unknown_filters(request,
                         {"player", "name", "since", "until", "scenario", "status", "outcome", "after", "limit"});
  const protocol::request::Matches wanted{
      .status = filter(request, "status"), .after = filter(request, "after"), .limit = request.number("limit")};
  store::Query query = read_query(wanted, host.library(), "");
  query.among = store::Query::Among::all;
  query.who = filter(request, "player").value_or(filter(request, "name").value_or(""));
  query.outcome = filter(request, "outcome").value_or("");
  // A full name may be that of a scenario which is no longer offered.
  if (const auto scenario = filter(request, "scenario"))
    query.scenario = scenario->find('/') != std::string::npos ? *scenario : host.library().find(*scenario).full_name();
  using std::chrono::seconds;
  if (const auto since = date_filter(request, "since", DayMeans::its_start))
    query.since = std::chrono::floor<seconds>(*since);
  if (const auto until = date_filter(request, "until", DayMeans::its_end))
    query.until = std::chrono::floor<seconds>(*until);
  host::read_page(host.journal(), query, *request.loop, [reply, query](const host::MatchPage& page) {
    if (page.failure) return reply(http::error_response(*page.failure));
    reply(http::json_response([&](JsonWriter& out) { write_matches(out, page, query); }));
  });
}

void list_marks(host::Host& host, const http::Request& request, const http::Reply& reply) {
  refuse_unknown_filters(request, {"match", "player", "since", "until", "after", "limit"});
  store::MarkQuery query{.match = host::tidy_code(filter(request, "match").value_or("")),
                         .who = filter(request, "player").value_or(""),
                         .since = date_filter(request, "since", DayMeans::its_start).value_or(Date()),
                         .until = date_filter(request, "until", DayMeans::its_end).value_or(Date::max()),
                         // One more tells whether another page follows.
                         .limit = host::page_size(request.number("limit")) + 1};
  if (const std::int64_t cursor = host::read_cursor(request.parameter("after")); cursor > 0) query.before = cursor;
  ask_store(host, reply, [reply, query](store::Store& store) {
    std::vector<store::Result> marks = store.marks(query);
    const bool has_more = std::ssize(marks) == query.limit;
    if (has_more) marks.pop_back();
    reply(http::json_response([&](JsonWriter& out) {
      out.key("marks").array(marks, [&](const store::Result& mark) { out.raw(mark.text); });
      if (has_more) out.field("next", std::to_string(marks.back().place));
    }));
  });
}

void list_steps(host::Host& host, const http::Request& request, const http::Reply& reply) {
  refuse_unknown_filters(request, {"after", "limit"});
  const std::int64_t after = request.number("after").value_or(0);
  const std::int64_t last = after + host::page_size(request.number("limit"));
  ask_store(host, reply, [reply, after, last, match = host::tidy_code(request.captures.at(0))](store::Store& store) {
    const std::optional<store::StoredMatch> stored = store.load(match, store::From::start);
    if (!stored) throw host::no_such_match(match);
    const auto metadata = host::MatchMetadata::restore(stored->roster);
    const std::int64_t count = std::ssize(stored->steps);
    reply(http::json_response([&](JsonWriter& out) {
      out.key("steps").array([&] {
        for (std::int64_t nth = after; nth < std::min(last, count); ++nth)
          write_dated_step(out, nth + 1, stored->steps[nth], metadata);
      });
      if (last < count) out.field("next", std::to_string(last));
    }));
  });
}

void export_match(host::Host& host, const http::Request& request, const http::Reply& reply) {
  const std::string match = host::tidy_code(request.captures.at(0));
  const auto written = [reply, match](host::MatchLoader::Result<std::string> recording) {
    if (recording.value) return reply({200, std::move(*recording.value), "application/x-ndjson"});
    reply(http::error_response(recording.failure.value_or(host::no_such_match(match))));
  };
  host.matches().loader_of(match).write_recording(match, host.accounts().own_share(), written, host::Marks::included);
}

}  // namespace fray::net
