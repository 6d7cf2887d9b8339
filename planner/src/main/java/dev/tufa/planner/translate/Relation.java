package dev.tufa.planner.translate;

import dev.tufa.planner.logical.Node;
import java.util.List;

/** A translated relational expression, and the column that holds each of its fields. */
public record Relation(Node node, List<Integer> fields) {}
