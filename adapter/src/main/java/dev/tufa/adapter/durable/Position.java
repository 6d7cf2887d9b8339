package dev.tufa.adapter.durable;

/**
 * How far a catalog has come through a folder's files.
 *
 * @param log the header of the generation's manifest and log
 * @param logEnd the offset after the last record
 * @param records how many the log has up to there
 */
record Position(FileHeader log, int manifestBytes, long logEnd, int records) {
    static Position startOf(Manifest manifest) {
        return new Position(manifest.log(), manifest.body().length, LogMarks.FIRST_RECORD, 0);
    }

    Position after(byte[] body) {
        return new Position(log, manifestBytes, logEnd + Records.PREFIX_BYTES + body.length, records + 1);
    }
}
