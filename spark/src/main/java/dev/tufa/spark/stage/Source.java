package dev.tufa.spark.stage;

import dev.tufa.adapter.fileset.FileSet;
import java.util.List;

/** What one scan of a fragment reads. */
public sealed interface Source {
    /** Each task reads its share of the files. */
    record Files(FileSet set) implements Source {}

    /** Each task reads one part of the stages, whose parts are numbered in turn. */
    record Parts(List<Stage> stages) implements Source {}

    /** The driver, or each task, reads all the rows of a kept stage. */
    record Whole(Stage stage) implements Source {}

    /** Each task reads its share of a stage that ran in the driver. */
    record Dealt(Stage stage) implements Source {}
}
