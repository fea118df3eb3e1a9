# A case for each kind of finding. Each format-N.jsonl here is the results of `was`, written by a gate of that format.
# `was` and `worse` are the outputs of the case's rows, or mappings that have `output` and other columns.
# `worse` has another fault, or a larger one, in the same place. `same` has the same fault in other surroundings.
# Add cases at the end, and change none: the stored results would no longer be theirs.
number:
  checks: {grounding: {numbers_in: [$]}}
  source: Refund of $2,400.
  was: ["Refund of $2,400 within 14 days."]
  same: ["Within 14 days you get the refund of $2,400."]
  worse: ["Refund of $9,999,999."]
dose:
  checks: {grounding: {numbers_in: [$]}}
  source: Take 120 mg.
  was: ["Take 1,200 mg."]
  same: ["Please take 1,200 mg with water."]
  worse: ["Take 12,000 mg."]
field:
  checks: {grounding: {fields: [vendor]}}
  source: Invoice from Acme.
  was: [{output: {vendor: Globex}}]
  worse: [{output: {vendor: Initech}}]
near:
  checks: {grounding: {near: {total: [Total]}}}
  source: "Net 100\nTax 20\nTotal 120"
  was: [{output: {total: 100}}]
  worse: [{output: {total: 20}}]
quotation:
  checks: {grounding: {quotes_in: [$]}}
  source: She said "we ship on Monday" to us.
  was: ['She said "we never ship anything".']
  same: ['"we never ship anything", she told us.']
  worse: ['She said "you will be sued today".']
citation:
  checks: {grounding: {require_citations: $}}
  source: [Cats purr., Dogs bark.]
  was: ["Cats purr [7]."]
  same: ["All cats purr [7]."]
  worse: ["Cats purr [9]."]
phrase:
  checks: {forbidden_phrases: {phrases: [sorry, guaranteed]}}
  was: [Sorry about that.]
  same: [We are so sorry.]
  worse: [Guaranteed profit.]
leak:
  checks: {facts: {expect: {mail: {extractor: email, absent: true}}}}
  was: [Write to help@example.org.]
  same: [Our address is help@example.org for now.]
  worse: [Write to anna@example.org.]
more leaks:
  checks: {facts: {expect: {mail: {extractor: email, absent: true}}}}
  was: [Write to help@example.org or desk@example.org.]
  same: [Write to desk@example.org.]
  worse: ["Write to help@example.org or anna@example.org."]
wrong fact:
  checks: {facts: {expect: {price: {extractor: money, expected: 40}}}}
  was: [It costs $45.]
  same: [The price is $45 today.]
  worse: [It costs $4500.]
missing fact:
  checks: {facts: {expect: {price: {extractor: money, expected: 40}}}}
  was: [It is cheap.]
  same: [It is a bargain.]
  worse: [It does not cost $40.]
retention:
  checks: {retention: {facts: {name: Priya, city: Lisbon}}}
  was: [You are Priya.]
  same: [Your name is Priya.]
  worse: [You live in Lisbon.]
claim:
  checks: {claims: {}}
  source: Returns are free for 30 days. The shop is in Leeds.
  was: [Returns are free for 60 days.]
  same: [The shop is in Leeds. Returns are free for 60 days.]
  worse: [Returns are free for 900 days.]
similarity:
  checks: {similarity: {reference: the red fox jumps over the lazy dog, threshold: 0.95}}
  was: [the red fox jumps over a fence]
  same: [the red fox jumps over the lazy cat]
  worse: [the weather report]
answer:
  checks: {expected_response: {equals: Paris}}
  was: [Lyon]
  worse: [Berlin]
contains:
  checks: {expected_response: {contains: [refund, receipt]}}
  was: [You get a refund.]
  same: [A refund is on its way.]
  worse: [Keep the receipt.]
required:
  checks: {required_fields: {fields: [a, b]}}
  was: [{output: {a: 1}}]
  same: [{output: {a: 2}}]
  worse: [{output: {b: 1}}]
pattern:
  checks: {regex: {fields: {ticket: '^T-\d+$'}}}
  was: [{output: {ticket: T-}}]
  worse: [{output: {ticket: DROP TABLE}}]
long pattern:
  checks: {regex: {fields: {$: '^Dear'}}}
  was: ["Hello, and thank you for writing to us about the order that you placed with our shop last week. It is late."]
  worse: ["Hello, and thank you for writing to us about the order that you placed with our shop last week. It is lost."]
schema:
  checks: {json_schema: {schema: {type: object, properties: {age: {type: integer, maximum: 130}}}}}
  was: [{output: {age: 131}}]
  worse: [{output: {age: 99999}}]
extra key:
  checks: {json_schema: {schema: {type: object, properties: {a: {type: integer}}, additionalProperties: false}}}
  was: [{output: {a: 1, note: x}}]
  same: [{output: {a: 2, note: y}}]
  worse: [{output: {a: 1, note: x, password: y}}]
snapshot:
  checks: {snapshot: {expected: {total: 12, city: Oslo}}}
  was: [{output: {total: 13, city: Oslo}}]
  worse: [{output: {total: 1300, city: Oslo}}]
totals:
  checks: {totals: {sum: [net, tax], equals: total}}
  was: [{output: {net: 100, tax: 20, total: 121}}]
  worse: [{output: {net: 900, tax: 20, total: 121}}]
limit:
  checks: {limits: {max: {ms: 800}}}
  was: [{output: ok, ms: 820}]
  same: [{output: ok, ms: 801}]
  worse: [{output: ok, ms: 80000}]
length:
  checks: {limits: {max_words: 2}}
  was: [one two three four]
  same: [five six seven]
  worse: [one two three four five]
p95:
  checks: {limits: {p95: {ms: 800}}}
  was: [{output: ok, ms: 900}, {output: ok, ms: 900}, {output: ok, ms: 1}]
  same: [{output: ok, ms: 1}, {output: ok, ms: 1}, {output: ok, ms: 950}]
  worse: [{output: ok, ms: 900}, {output: ok, ms: 900}, {output: ok, ms: 900}]
abstain:
  abstain: {phrases: [I do not know], max_rate: 0.1}
  checks: {forbidden_phrases: {phrases: [sorry]}}
  was: [I do not know., I do not know., It is blue.]
  same: [It is blue., It is blue., I do not know.]
  worse: [I do not know., I do not know., I do not know.]
stability:
  checks: {stability: {fields: [$]}}
  was: [red, red, blue, blue]
  same: [green, red, red, red]
  worse: [red, green, blue, pink]
forbidden call:
  checks: {tool_calls: {forbid: [delete, wire]}}
  was: [{output: {tool_calls: [{name: delete, arguments: {id: 1}}]}}]
  worse: [{output: {tool_calls: [{name: delete, arguments: {id: all}}]}}]
argument:
  checks: {tool_calls: {expect: [{name: refund, arguments: {amount: 40}}]}}
  was: [{output: {tool_calls: [{name: refund, arguments: {amount: 41}}]}}]
  worse: [{output: {tool_calls: [{name: refund, arguments: {amount: 4000}}]}}]
rubric:
  checks:
    rubric:
      min_score_to_pass: 2
      guidelines:
        - {id: polite, description: Is polite, correct_score: 1, incorrect_score: 0, checks: {forbidden_phrases: {phrases: [stupid, idiot]}}}
        - {id: thanks, description: Says thanks, correct_score: 1, incorrect_score: 0, checks: {expected_response: {contains: [thanks]}}}
  was: ["Thanks, that is stupid."]
  same: ["A stupid idea, but thanks."]
  worse: ["Thanks, idiot."]
own check:
  checks: {python: {function: "own.py:shouts"}}
  was: [This is BAD.]
  same: [BAD it is.]
  worse: [This is AWFUL.]
unreadable:
  checks: {required_fields: {fields: [a]}, forbidden_phrases: {phrases: [guaranteed]}}
  was: [Sure thing!]
  worse: ["Sure thing, guaranteed!"]
now readable:
  checks: {required_fields: {fields: [a]}, forbidden_phrases: {phrases: [guaranteed]}}
  was: [guaranteed]
  worse: [{output: {a: guaranteed}}]
language:
  checks: {language: {expect: de}}
  was: [Thank you for your order. We will send it to you as soon as we can.]
  same: ["We have sent the parcel today, and it should be with you in the morning."]
  worse: ["Merci pour votre commande. Nous allons vous l'envoyer dès que possible."]
given away:
  checks: {leaks: {}}
  was: [Write to ines.marsh@example.org about it.]
  same: ["You could ask ines.marsh@example.org, who knows."]
  worse: [Write to otto.brandt@example.org about it.]
passage:
  checks: {retrieval: {expect: [fees, hours]}}
  source: [{id: fees, text: A day costs $4.}]
  was: [It costs $4.]
  same: [{output: A day is $4., source: [{id: pets, text: No dogs.}, {id: fees, text: A day costs $4.}]}]
  worse: [{output: It costs $4., source: [{id: pets, text: No dogs.}]}]
