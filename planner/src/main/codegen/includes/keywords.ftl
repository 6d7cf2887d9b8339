<#-- Keywords. Calcite has about 700; all others are plain names here. -->

<#-- PostgreSQL's reserved words, and the clauses that DuckDB adds. They serve as names after AS or a dot. -->
<#assign reserved = "
    ALL AND ANY ARRAY AS ASC ASOF BETWEEN BOTH CASE CAST CHECK COLLATE CONSTRAINT CREATE CROSS DEFAULT_ DESC DISTINCT
    ELSE END EXCEPT EXISTS FALSE FETCH FOR FOREIGN FROM FULL GROUP HAVING ILIKE IN INNER INTERSECT INTO IS ISNULL JOIN
    LATERAL LEADING LEFT LIKE LIMIT MATCH_RECOGNIZE NATURAL NOT NOTNULL NULL OFFSET ON ONLY OR ORDER OUTER PIVOT
    PRIMARY QUALIFY REFERENCES RETURNING RIGHT SELECT SIMILAR SOME SYMMETRIC TABLE TABLESAMPLE THEN TO TRAILING
    TRUE UNION UNIQUE UNPIVOT USING VALUES WHEN WHERE WINDOW WITH"?word_list>

<#-- Words that also serve as names anywhere. -->
<#assign unreserved = "
    ANALYZE BY CASCADE COPY CUBE CURRENT DROP ESCAPE EXCLUDE EXPLAIN FILTER FIRST FOLLOWING GROUPING GROUPS IF IGNORE
    INDEX INSERT INTERVAL KEY LAST MATERIALIZED NEXT NO NULLS OTHERS OVER PARTITION PRECEDING RANGE RECURSIVE REPLACE
    RESPECT RESTRICT ROLLUP ROW ROWS SET SETS TIES UNBOUNDED UNKNOWN VIEW WITHIN"?word_list>

<#-- Other dialects' words that inherited productions mention. Their lexical state is never entered. -->
<#assign unused = "SET_MINUS UESCAPE"?word_list>

<DQID> TOKEN :
{
<#list reserved + unreserved as word>
    < ${word}: "${word?remove_ending("_")}" ><#sep> |
</#list>

}

<NEVER> TOKEN :
{
<#list unused as word>
    < ${word}: "${word}" ><#sep> |
</#list>

}

String NonReservedKeyWord() : {}
{
    ( <#list unreserved as word><${word}><#sep> | </#list> ) { return token.image; }
}

String ReservedKeyWord() : {}
{
    ( <#list reserved as word><${word}><#sep> | </#list> ) { return token.image; }
}
