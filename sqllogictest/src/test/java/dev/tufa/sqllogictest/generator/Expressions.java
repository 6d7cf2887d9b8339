package dev.tufa.sqllogictest.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes expressions by filling in {@link Forms}. */
final class Expressions {
    private static final Pattern CHOICE = Pattern.compile("\\[([^\\[\\]]*;[^\\[\\]]*)]");
    private static final Pattern SLOT = Pattern.compile("\\{(#?)(\\w+)}|@");

    private final Dice dice;
    private final BiFunction<Domain, Scope, Sql> subqueries;

    Expressions(Dice dice, BiFunction<Domain, Scope, Sql> subqueries) {
        this.dice = dice;
        this.subqueries = subqueries;
    }

    Sql value(Domain domain, Scope scope) {
        return value(domain, scope, dice.below(3));
    }

    Sql predicate(Scope scope) {
        return value(Domain.BOOL, scope, 1 + dice.below(2));
    }

    private Sql value(Domain domain, Scope scope, int height) {
        Sql leaf = leaf(domain, scope);
        if (scope.depth() > 0 && dice.oneIn(domain == Domain.BOOL ? 3 : 16)) {
            return subqueries.apply(domain, scope).or(leaf);
        }
        if (height == 0) {
            return leaf;
        }
        Operands operands = operand -> value(operand, scope, operand == Domain.BOOL ? height - 1 : dice.below(height));
        return fill(dice.pick(Forms.SCALARS.giving(domain)), domain, operands, Sql.EMPTY)
                .or(leaf);
    }

    /** A column if the scope has one of the domain, and otherwise a literal. */
    Sql leaf(Domain domain, Scope scope) {
        List<Column> columns = (!scope.outer().isEmpty() && dice.oneIn(5) ? scope.outer() : scope.local())
                .stream().filter(column -> column.domain() == domain).toList();
        if (columns.isEmpty() || dice.oneIn(12)) {
            return Sql.of(dice.oneIn(6) ? domain.nullLiteral() : domain.literal(dice));
        }
        return Sql.of(dice.pick(columns).name());
    }

    /** Reads no outer column, which could make it an aggregate of the outer query. */
    Sql aggregate(Domain domain, Scope scope) {
        Scope rows = scope.withoutOuter().withoutSubqueries();
        Sql filter = dice.oneIn(5) ? Sql.optional(" FILTER (WHERE ", predicate(rows), ")") : Sql.EMPTY;
        return fill(dice.pick(Forms.AGGREGATES.giving(domain)), domain, operand -> value(operand, rows), filter)
                .or(Sql.of("count(*)"));
    }

    /** An aggregate, or an expression over one that may give a value where there are no rows. */
    Sql total(Domain domain, Scope scope) {
        Sql aggregate = aggregate(domain, scope);
        return dice.oneIn(4)
                ? Sql.of("coalesce(", aggregate, ", ", leaf(domain, scope.with(List.of())), ")")
                        .or(aggregate)
                : aggregate;
    }

    /** Supplies a form's operands. */
    interface Operands {
        Sql of(Domain domain);
    }

    /** Fills in a form, with {@code suffix} for its {@code @}. */
    Sql fill(String form, Domain result, Operands source, Sql suffix) {
        String text = CHOICE.matcher(form)
                .replaceAll(choice ->
                        Matcher.quoteReplacement(dice.pick(choice.group(1).split(";", -1))));
        Domain free = Domain.any(dice);
        List<Object> parts = new ArrayList<>();
        List<Sql> operands = new ArrayList<>();
        List<Sql> substitutes = new ArrayList<>();
        int end = 0;
        for (Matcher slot = SLOT.matcher(text); slot.find(); end = slot.end()) {
            parts.add(text.substring(end, slot.start()));
            String name = slot.group(2);
            if (name == null || name.equals("0")) {
                // A repeat is not simplified alone, because it may be what a guard protects.
                parts.add(name == null ? suffix : operands.get(0).toString());
                continue;
            }
            Domain domain = name.equals("T") ? free : Domain.valueOf(name);
            Sql operand = slot.group(1).isEmpty() ? source.of(domain) : Sql.of(domain.literal(dice));
            parts.add(operands.isEmpty() && text.contains("{0}") ? operand.toString() : operand);
            operands.add(operand);
            if (domain == result) {
                substitutes.add(operand);
            }
        }
        parts.add(text.substring(end));
        return substitutes.stream().reduce(Sql.of(parts.toArray()), Sql::or);
    }
}
