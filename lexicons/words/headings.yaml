# The headings that decide whose findings follow. The other sections' are in rules/default/60-sections.rules.
format: 1
lists:
  family-headings: [家族歴, 家族の病歴, 家族既往歴, 家族の既往歴, 家族内発症, FH, family history]
  # These only end the section above them.
  other-headings: [申し送り, 備考, 連絡事項]
