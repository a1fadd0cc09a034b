# Accounts and financial reports. The lists are written as in vocabulary.yaml.

# A document is of this field if these are common among its words.
marks: [assets liabilities revenue income cash expenses expenditures equity fiscal earnings profit depreciation tax net]

same:
  - eps, earnings per share, income per share
  - sg&a, selling general and administrative
  - d&a, depreciation and amortization
  - fcf, free cash flow, free cashflow
  - cashflow, cash flow
  - fx, foreign exchange, foreign currency
  - pp&e, ppe, property plant and equipment, property and equipment, fixed assets
  - capex, capital expenditure, capital spending, purchases of property, additions to property
  - cogs, cost of goods sold, cost of sales, cost of revenue, cost of products sold
  - opex, operating expenses
  - revenue, net sales, top line, topline
  - net income, net earnings, net profit, net loss
  - operating income, operating profit, income from operations, operating earnings, ebit
  - shareholder, stockholder, shareowner
  - buyback, repurchase
  - accounts receivable, trade receivables
  - accounts payable, trade payables
  - balance sheet, statement of financial position, statement of financial condition
  - income statement, statement of income, statement of operations, statement of earnings, p&l, profit and loss
  - cash flow statement, statement of cash flows
  - operating cash flow, cash from operations, cash flow from operations, cash provided by operating activities
  - sbc, stock-based compensation, share-based compensation
  - oci, other comprehensive income
  - rsu, restricted stock unit
  - nol, net operating loss
  - pbt, profit before tax, income before income taxes

similar:
  - inventory, stocks, merchandise
  - receivables, debtors
  - payables, creditors
  - impairment, write-down, write-off
  - provision, allowance, reserve
  - liquidity, cash and cash equivalents
  - segment, division, business unit

# The lines of the accounts that a statement holds, or that a measure is made of.
related:
  - balance sheet, statement of financial position > total assets, total current liabilities, total liabilities
  - income statement, statement of income, statement of operations, p&l, profit and loss > income taxes, net income, diluted
  - cash flow statement, statement of cash flows > operating activities, investing activities, financing activities
  - gross margin, gross profit > gross profit, cost of sales, cost of revenue, total revenue, net sales
  - operating margin > operating income, operating profit, income from operations, total revenue, net sales
  - net margin, profit margin > net income, net earnings, total revenue, net sales
  - ebitda > operating income, depreciation and amortization
  - free cash flow, free cashflow, fcf > operating activities, purchases of property, capital expenditures
  - capex, capital expenditure, capital spending > investing activities
  - working capital, current ratio > total current assets, total current liabilities
  - quick ratio, acid test > total current assets, total current liabilities, cash and cash equivalents, inventories
  - return on assets, roa, asset turnover > total assets, net income
  - return on equity, roe > total equity, stockholders equity, net income
  - capital intensive, capital intensity > total assets, property plant and equipment, purchases of property
  - inventory turnover, days inventory, dio > inventories, cost of sales, total current assets
  - days payable, dpo > accounts payable, cost of sales, total current liabilities
  - days sales outstanding, dso > accounts receivable, total current assets, net sales
  - cash conversion cycle > inventories, accounts receivable, accounts payable, cost of sales
  - interest coverage > interest expense, operating income
  - debt to equity, leverage ratio, gearing > long-term debt, total liabilities, total equity
  - payout ratio, retention ratio > dividends paid, net income
  - effective tax rate > provision for income taxes, income before income taxes
