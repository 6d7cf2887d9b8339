package dev.tufa.adapter.text;

import dev.tufa.exec.type.Type;

/** What a column's values, if all are numbers with one decimal mark, need of a type to stay exactly as they are. */
final class NumberEvidence {
    /** More places than this mark a measurement rather than an amount, and would overflow a decimal's products. */
    private static final int AMOUNT_SCALE = 6;

    /** False once a value was no such number. */
    boolean possible;

    boolean sawPoint;
    boolean sawComma;
    private int wholeDigits;
    private int scale;
    private boolean sawDigit;
    private boolean floating;
    private boolean doubtful;
    private boolean fitsBigint = true;
    private boolean fitsDouble = true;

    NumberEvidence(boolean possible) {
        this.possible = possible;
    }

    void add(NumberText number) {
        wholeDigits = Math.max(wholeDigits, number.wholeDigits);
        scale = Math.max(scale, number.scale);
        sawPoint |= number.hasPoint;
        sawComma |= number.hasComma;
        sawDigit |= number.hasDigits();
        floating |= number.floating;
        doubtful |= number.doubtful;
        fitsBigint = fitsBigint && number.isBigint();
        fitsDouble = fitsDouble && number.survivesDouble();
    }

    /** Takes in a number without groups or an exponent, of so few digits that it survives a double. */
    void addShort(int whole, int places) {
        wholeDigits = Math.max(wholeDigits, whole);
        scale = Math.max(scale, places);
        sawDigit = true;
        fitsBigint &= places == 0;
    }

    void addAll(NumberEvidence other) {
        possible &= other.possible;
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
        sawPoint |= other.sawPoint;
        sawComma |= other.sawComma;
        sawDigit |= other.sawDigit;
        floating |= other.floating;
        doubtful |= other.doubtful;
        fitsBigint &= other.fitsBigint;
        fitsDouble &= other.fitsDouble;
    }

    Type type(Notation notation) {
        int digits = wholeDigits + scale;
        boolean fitsDecimal = !floating && digits <= Type.MAX_PRECISION;
        if (!sawDigit || (doubtful && scale == 0 && !floating && !notation.thousandsGiven())) {
            return Type.VARCHAR;
        } else if (fitsBigint) {
            return Type.BIGINT;
        } else if (fitsDouble && !(fitsDecimal && scale <= AMOUNT_SCALE)) {
            return Type.DOUBLE;
        } else if (fitsDecimal) {
            return Type.decimal(digits <= Type.WORD_PRECISION ? Type.WORD_PRECISION : Type.MAX_PRECISION, scale);
        }
        return Type.VARCHAR;
    }
}
