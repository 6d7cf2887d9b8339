package dev.tufa.adapter.json;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.Guess;
import dev.tufa.adapter.file.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The columns that the first records of a file show, until scans or a survey have checked the others. */
final class JsonGuess implements Guess {
    private static final int SAMPLE_BYTES = 256 << 10;

    private final Survey sample;
    private final FileOptions given;
    private final FileDescription description;

    /** The ranges in which a scan has found every value to fit. */
    private final Set<Integer> checked = ConcurrentHashMap.newKeySet();

    JsonGuess(InputFile input, FileOptions given, FileContext context) {
        this.sample = sample(input, given, context);
        this.given = given;
        this.description = sample.describe(given);
    }

    static Survey sample(InputFile input, FileOptions given, FileContext context) {
        return Survey.inFirstFitting(JsonOptions.layouts(given), layout -> {
            JsonFile file = JsonFile.of(input, layout, context.tuning());
            return new Survey(file.undivided()).read(0, Math.min(SAMPLE_BYTES, file.rangeBytes()), context);
        });
    }

    @Override
    public FileDescription description() {
        return description;
    }

    @Override
    public boolean isFinal() {
        return sample.isComplete();
    }

    /** Whether a scan that converts every column would notice anything that disproves the guess. */
    boolean isCheckable() {
        return sample.isCheckable();
    }

    void markChecked(int range) {
        checked.add(range);
    }

    @Override
    public FileDescription settle(FileContext context) {
        if (isFinal() || (!checked.isEmpty() && holdsForTheRest(context))) {
            return description;
        }
        List<Layout> layouts = JsonOptions.layouts(given);
        return Survey.inFirstFitting(
                        layouts.subList(layouts.indexOf(sample.file().layout()), layouts.size()), layout -> {
                            JsonFile file = JsonFile.of(sample.file().input(), layout, context.tuning());
                            return new Survey(file).readAll(ranges(file), context);
                        })
                .describe(given);
    }

    /** The checked ranges left no evidence, so if the others change anything, all must be surveyed. */
    private boolean holdsForTheRest(FileContext context) {
        JsonFile file = JsonFile.of(sample.file().input(), sample.file().layout(), context.tuning());
        List<Integer> rest = new ArrayList<>(ranges(file));
        rest.removeAll(checked);
        Survey survey = new Survey(file).add(sample).readAll(rest, context);
        FileDescription found = survey.describe(given);
        return !survey.hasFailed()
                && found.schema().equals(description.schema())
                && Objects.equals(found.details(), description.details());
    }

    private static List<Integer> ranges(JsonFile file) {
        return IntStream.range(0, file.rangeCount()).boxed().toList();
    }
}
