package dev.tufa.exec.library;

import static dev.tufa.exec.type.Type.BIGINT;
import static dev.tufa.exec.type.Type.VARCHAR;

import dev.tufa.exec.registry.Declaration;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.Memo;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.Zone;

/** The forms of the time functions for instants, where the local time would give another answer. */
final class InstantFunctions {
    private static final Type INSTANT = Type.TIMESTAMP_TZ;

    /** Counts units between a call's second and third arguments. */
    @FunctionalInterface
    private interface Count {
        long between(CalendarUnit unit, long from, long to, Zone zone);
    }

    private InstantFunctions() {}

    static void declare(Declarations functions) {
        TimeFunctions.declareEpochs(functions, INSTANT);
        TimeFunctions.declareBin(functions, INSTANT);
        TimeFunctions.declareBuckets(functions, INSTANT);
        declare(functions.named("date_diff", "datediff"), InstantFunctions::crossed);
        declare(functions.named("date_sub", "datesub"), InstantFunctions::complete);
    }

    private static void declare(Declaration function, Count count) {
        function.types(BIGINT, VARCHAR, INSTANT, INSTANT).readsStatement().appending(call -> {
            Memo<CalendarUnit> units = new Memo<>(CalendarUnit::named);
            Zone zone = new Zone(call.statement().start().getZone());
            return (row, out) -> out.appendWord(count.between(units.of(row, 0), row.word(1), row.word(2), zone));
        });
    }

    /** Days and longer units follow the clock; shorter ones count the time that really passes. */
    private static boolean followsClock(CalendarUnit unit) {
        return unit.months() > 0 || unit.micros() >= Dates.MICROS_PER_DAY;
    }

    private static long crossed(CalendarUnit unit, long from, long to, Zone zone) {
        if (followsClock(unit)) {
            return unit.crossed(zone.toLocal(from), zone.toLocal(to));
        }
        long first = from - Math.floorMod(zone.toLocal(from), unit.micros());
        return unit.complete(first, to - Math.floorMod(zone.toLocal(to), unit.micros()));
    }

    private static long complete(CalendarUnit unit, long from, long to, Zone zone) {
        return followsClock(unit) ? unit.complete(zone.toLocal(from), zone.toLocal(to)) : unit.complete(from, to);
    }
}
