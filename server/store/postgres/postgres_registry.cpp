#include "fray/store/postgres/postgres_registry.hpp"

namespace fray::store::postgres {

NodeId PostgresRegistry::enlist(const std::string& address, Term term) {
  return database_.number(R"(
WITH forgotten AS (
  DELETE FROM fray.nodes WHERE id IN (
    SELECT id FROM fray.nodes WHERE ended AND expires < now() - interval '10 minutes'
      AND NOT EXISTS (SELECT FROM fray.heads WHERE owner = id AND owner <> 0) FOR UPDATE SKIP LOCKED))
INSERT INTO fray.nodes (address, expires) VALUES ($1, now() + $2 * interval '1 ms') RETURNING id)",
                          Name{address}, term.count());
}

bool PostgresRegistry::renew(NodeId node, Term term) {
  return database_.number(
             "UPDATE fray.nodes SET expires = now() + $2 * interval '1 ms' WHERE id = $1 AND NOT ended RETURNING 1",
             node, term.count()) == 1;
}

void PostgresRegistry::retire(NodeId node) {
  database_.query("UPDATE fray.nodes SET ended = true WHERE id = $1", node);
}

std::vector<Node> PostgresRegistry::call_roll() {
  Rows rows = database_.query(R"(
WITH expired AS (
  UPDATE fray.nodes SET ended = true
  WHERE id IN (SELECT id FROM fray.nodes WHERE NOT ended AND expires <= now() FOR UPDATE SKIP LOCKED) RETURNING id)
SELECT id, address, ended OR id IN (TABLE expired) FROM fray.nodes ORDER BY id)");
  std::vector<Node> nodes;
  while (rows.next()) nodes.push_back({rows.number(0), rows.text(1), rows.number(2) == 1});
  return nodes;
}

// Rows are locked in one order, so nodes that want the same matches cannot deadlock. A row that changed while we waited
// for it is checked again, but against the nodes as they were: so it must still have the owner that we saw.
std::vector<Claim> PostgresRegistry::claim(std::span<const std::string> matches, NodeId node) {
  Names names;
  for (const std::string& match : matches) names.add({match});
  Rows rows = database_.query(R"(
WITH living AS (SELECT id, address FROM fray.nodes WHERE NOT ended),
seen AS MATERIALIZED (SELECT match, owner FROM fray.heads WHERE match = ANY ($1)),
free AS (
  SELECT match FROM fray.heads
  WHERE match = ANY (ARRAY(SELECT match FROM seen WHERE owner NOT IN (SELECT id FROM living WHERE id <> $2)))
    AND $2 IN (SELECT id FROM living) AND (owner = ANY (ARRAY(SELECT DISTINCT owner FROM seen))) IS TRUE
    AND owner NOT IN (SELECT id FROM living WHERE id <> $2)
  ORDER BY match FOR NO KEY UPDATE),
granted AS (
  UPDATE fray.heads SET owner = $2, epoch = epoch + 1 WHERE match = ANY (ARRAY(TABLE free)) RETURNING match, epoch)
SELECT match, epoch, 0::bigint, '', false FROM granted
UNION ALL SELECT match, 0, id, address, owner NOT IN (0, $2) FROM seen LEFT JOIN living ON id = owner AND id <> $2)",
                              names, node);
  std::map<std::string, Claim> found;
  while (rows.next()) {
    if (const std::int64_t epoch = rows.number(1); epoch > 0) {
      found[rows.text(0)] = {Claim::Outcome::granted, {node, epoch}};
    } else {
      const Claim taken{Claim::Outcome::taken, {}, {rows.number(2), rows.text(3)}};
      Claim& claim = found.try_emplace(rows.text(0), taken).first->second;
      claim.was_orphan = claim.outcome == Claim::Outcome::granted && rows.number(4) == 1;
    }
  }
  std::vector<Claim> claims;
  for (const std::string& match : matches) claims.push_back(found[match]);
  return claims;
}

void PostgresRegistry::release(std::span<const Holding> holdings) {
  Names matches;
  Numbers nodes;
  Numbers epochs;
  for (const Holding& holding : holdings) {
    matches.add({holding.match});
    nodes.add(holding.fence.node);
    epochs.add(holding.fence.epoch);
  }
  database_.query(R"(
UPDATE fray.heads SET owner = 0
WHERE match = ANY ($1) AND ((match, owner, epoch) IN (SELECT * FROM unnest($1, $2, $3))) IS TRUE)",
                  matches, nodes, epochs);
}

std::vector<std::string> PostgresRegistry::orphans(int most) {
  Rows rows = database_.query(
      "SELECT match FROM fray.heads WHERE owner <> 0 AND owner = ANY (ARRAY(SELECT id FROM fray.nodes WHERE ended)) "
      "LIMIT $1",
      std::int64_t{most});
  std::vector<std::string> matches;
  while (rows.next()) matches.push_back(rows.text(0));
  return matches;
}

std::string PostgresRegistry::agree(const std::string& name, const std::string& stale, const std::string& proposed,
                                    Term term) {
  Rows rows = database_.query(R"(
INSERT INTO fray.agreements AS agreed VALUES ($1, $3, now() + $4 * interval '1 ms') ON CONFLICT (name) DO UPDATE SET
  value = CASE WHEN agreed.value = $2 OR agreed.expires <= now() THEN $3 ELSE agreed.value END,
  expires = CASE WHEN agreed.value = $2 OR agreed.expires <= now() THEN excluded.expires ELSE agreed.expires END
RETURNING value)",
                              Name{name}, Bytes{stale}, Bytes{proposed}, term.count());
  rows.next();
  return rows.text(0);
}

}  // namespace fray::store::postgres
